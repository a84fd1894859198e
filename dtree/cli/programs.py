"""What the commands that run students' programs, or make data for them, have in common."""

import gc
import os
import shutil
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from threading import Event

from dtree.cli.parser import UsageError
from dtree.cli.run_options import DEFAULT_SECONDS
from dtree.cli.samples import SAMPLES
from dtree.grading.programs.program import RunSettings
from dtree.readers.data_files import NotFoundError, Paths, locate


def prepare_to_run(args: Namespace) -> RunSettings:
    """Make this process ready to run programs, and return the settings for them in `args`."""
    python = shutil.which(args.python or sys.executable)
    if python is None:
        raise UsageError(f"--python: there is no program {args.python}")
    if sys.platform != "win32":  # While this signal is ignored, every exit status reads as 0.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    gc.enable()  # Each small table leaves cycles behind, and a class needs thousands of them.
    return RunSettings(os.path.abspath(python), args.timeout or DEFAULT_SECONDS, Event())


def find_course_data(name: str, folders: Sequence[str]) -> Paths:
    """Return the data set `name` from the first of the `folders` that has it, or the samples."""
    for folder in [*folders, str(SAMPLES)]:
        try:
            return locate(name, folder, None)
        except NotFoundError:
            continue
    return locate(name, folders[0], None)  # This raises the error, about the user's own folder.
