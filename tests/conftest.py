"""Fixtures: a scratch working folder, the command line in it, and the reference data."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT


class Workspace:
    """An empty working folder with a copy of input/."""

    def __init__(self, path):
        self.path = path
        shutil.copytree(ROOT / "input", path / "input")

    def python(self, *arguments, env=None, **extra):
        environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
        environment["PYTHONPYCACHEPREFIX"] = str(self.path.parent / "bytecode")
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **extra}
        return subprocess.run(command, cwd=self.path, env=environment, encoding="utf-8", **streams)

    def lab(self, *arguments, **extra):
        return self.python(ROOT / "run_dtree.py", *arguments, **extra)

    def dtree(self, *arguments, **extra):
        return self.python("-m", "dtree", *arguments, **extra)

    def ok(self, *arguments):
        """Return the standard output of a command that must succeed."""
        result = self.dtree(*arguments)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def refused(self, *arguments):
        """Return the one line with which a command must fail."""
        result = self.dtree(*arguments)
        assert (result.returncode, result.stdout) == (2, "")
        assert result.stderr.count("\n") == 1, result.stderr
        return result.stderr

    def write(self, name, content):
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def outputs(self):
        return {path.name: path.read_bytes() for path in (self.path / "output").iterdir()}

    def read(self, name):
        return (self.path / name).read_bytes().decode()


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def reference():
    if not os.environ.get("DTREE_REFERENCE"):
        pytest.skip("DTREE_REFERENCE is not set")
    return Path(os.environ["DTREE_REFERENCE"]).resolve()
