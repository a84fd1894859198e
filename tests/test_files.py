"""Writing files, and stopping without loss."""

import os
import signal
import subprocess
import sys

import pytest
from support import ROOT

from dtree import files

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def test_bad_input_leaves_outputs_alone(work):
    work.lab("heart", 1)
    before = work.outputs()
    work.write("input/heart_test.arff", work.read("input/heart_test.arff") + "1,2\n")
    work.refused("run", "heart")
    assert work.outputs() == before


@posix
def test_a_full_disk_leaves_outputs_alone(work):
    import resource

    work.lab("diabetes", 2)
    before = work.outputs()
    # The new tree fits in this many bytes, and its labels do not.
    result = work.lab(
        "diabetes", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "output/diabetes.labels: cannot write it: File too large\n"
    assert work.outputs() == before


def test_an_interrupt_between_two_files_leaves_both_new(tmp_path, monkeypatch):
    replace = os.replace

    def interrupted_once(source, target):
        replace(source, target)
        monkeypatch.setattr(os, "replace", replace)
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted_once)
    files.replace_files({str(tmp_path / name): b"new" for name in "ab"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        "a": b"new",
        "b": b"new",
    }


@posix
def test_progress_on_a_terminal_then_ctrl_c(work):
    import pty

    work.write("long.csv", "".join(f"{row},{row % 3}\n" for row in range(200_000)))
    master, terminal = pty.openpty()
    command = [sys.executable, ROOT / "run_dtree.py", "long.csv", "--test", "long.csv"]
    with subprocess.Popen(
        command,
        cwd=work.path,
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        seen = os.read(master, 1000)  # This tree would take hours, so progress has to come.
        process.send_signal(signal.SIGINT)
        while b"\n" not in seen:
            seen += os.read(master, 1000)
    os.close(master)
    assert process.returncode == 130
    assert seen.startswith(b"\r") and seen.endswith(b"\rInterrupted\r\n")
    assert not (work.path / "output").exists()


def test_a_name_cannot_write_outside_the_output_folder(work):
    for part in ("train", "test"):
        work.write(f"up_{part}.arff", work.read(f"input/toy_{part}.arff"))
    assert work.lab("../up").returncode == 0
    assert set(work.outputs()) == {"up.tree", "up.labels"}
    assert not list(work.path.glob("*.tree"))


def test_an_input_is_never_overwritten(work):
    before = work.read("input/toy_train.arff")
    work.refused("run", "toy", "--save", "input/toy_train.arff")
    assert work.read("input/toy_train.arff") == before
    work.refused("run", "toy", "--save", "models/")
    assert work.outputs() == {}


def test_samples_overwrites_nothing(work):
    (work.path / "new").mkdir()
    work.write("new/toy_train.arff", "mine")
    work.ok("samples", "--input-dir", "new")
    assert work.read("new/toy_train.arff") == "mine"
    assert "74 out of 103" in work.ok("run", "heart", 5, "--input-dir", "new")
