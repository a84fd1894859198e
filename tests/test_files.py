"""Writing files, and stopping without loss."""

import itertools
import os
import signal
import stat
import subprocess
import sys

import pytest
from support import ROOT

from dtree import files
from dtree.errors import FileError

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


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), PermissionError(13, "Denied")])
@pytest.mark.parametrize("moves", range(3))
def test_a_failure_between_two_files_leaves_both_old(tmp_path, monkeypatch, failure, moves):
    replace, count = os.replace, itertools.count()

    def failing_once(source, target):
        if next(count) == moves:
            raise failure
        replace(source, target)

    (tmp_path / "b").write_text("old")
    monkeypatch.setattr(os, "replace", failing_once)
    with pytest.raises((KeyboardInterrupt, FileError)) as caught:
        files.replace_files([(str(tmp_path / name), b"new") for name in "ab"])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"b": "old"}
    assert caught.type is KeyboardInterrupt or caught.value.path.endswith("b" if moves else "a")


@posix
def test_links_permissions_devices_and_pipes(work):
    work.ok("run", "toy", "--save", "real.json")
    (work.path / "real.json").chmod(0o600)
    (work.path / "link.json").symlink_to("real.json")
    work.ok("run", "tennis", "--save", "link.json")
    assert (work.path / "link.json").is_symlink() and "Outlook" in work.read("real.json")
    assert (work.path / "real.json").stat().st_mode & 0o777 == 0o600
    assert work.ok("run", "tennis", "--save", "/dev/stdout").startswith(work.read("real.json"))
    rows = work.read("input/tennis_test.arff")
    assert work.dtree("predict", "link.json", "/dev/stdin", input=rows).stdout.count("Yes") == 9
    assert "Outlook" in work.dtree("rules", "/dev/stdin", input=rows).stdout
    assert "a saved dtree model" in work.refused("run", "real.json")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["run toy", "explain heart", "--help", "run --help"])
def test_a_closed_or_full_output_gets_one_line(work, command):
    with open("/dev/full", "w") as full:
        for streams in ({"stdout": full}, {"stdout": None, "preexec_fn": lambda: os.close(1)}):
            result = work.dtree(*command.split(), **streams)
            assert result.returncode == 2
            assert result.stderr.startswith("standard output: ") and result.stderr.count("\n") == 1


def test_control_characters_are_spelled_out(work):
    work.write("a.tree", "[1 1]: \x1b[2Jgone\x9b\n")
    work.write("b.tree", "[1 1]: b\n")
    work.write("t.csv", "k\x07,y\x1b\np\x1b[0m,a\x9b\nq,b\n")
    for command in ("diff a.tree b.tree", "rules t.csv", "explain t.csv --json", "run x\x1b"):
        result = work.dtree(*command.split(" "))
        text = result.stdout + result.stderr
        assert "1b" in text and not set(text) & set("\x07\x1b\x9b")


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
    assert not (work.path / "output").exists()
    assert "also reads" in work.refused("analysis", "-o", "input/heart_train.arff")
    os.link(work.path / "input/toy_test.arff", work.path / "alias")
    assert "also reads" in work.refused("run", "toy", "--save", "alias")
    assert "twice" in work.refused("run", "toy", "--save", "output/toy.tree")


def test_samples_overwrites_nothing(work):
    (work.path / "new").mkdir()
    work.write("new/toy_train.arff", "mine")
    work.ok("samples", "--input-dir", "new")
    assert work.read("new/toy_train.arff") == "mine"
    assert "74 out of 103" in work.ok("run", "heart", 5, "--input-dir", "new")


@pytest.mark.parametrize("piece", [1, 2, 3, 5, 100])
@pytest.mark.parametrize("ending", ["", "\n", "\r\n\r\n"])
def test_lines_do_not_depend_on_where_a_piece_ends(tmp_path, monkeypatch, piece, ending):
    monkeypatch.setattr(files, "_PIECE", piece)
    path = str(tmp_path / "t.csv")
    with open(path, "wb") as file:
        file.write(f"\ufeffa\r\n\r\ncafé,long\r\ufeffb\nc{ending}".encode())
    lines = ["a", "", "café,long", "\ufeffb", "c", *[""] * ending.count("\n")]
    assert files.read_lines(path, "utf-8") == lines
    assert files.read_text(path) == "\n".join(lines)


@posix
@pytest.mark.parametrize("text", ["a\n" * 60, "a" * 120])
def test_a_pipe_over_the_limit_is_refused(monkeypatch, text):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    monkeypatch.setattr(files, "_PIECE", 8)
    inlet, outlet = os.pipe()
    os.write(outlet, text.encode())
    os.close(outlet)
    with pytest.raises(FileError, match="over the limit"):
        files.read_lines(f"/dev/fd/{inlet}", "utf-8")
    os.close(inlet)


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/{}"])
def test_output_to_an_open_stream_adds_to_the_file_behind_it(work, name):
    work.ok("run", "toy", "--save", "m.json")
    work.write("log", "earlier\n")
    with open(work.path / "log", "a") as log:
        streams = {"/dev/stdout": {"stdout": log}, "/dev/stderr": {"stderr": log}}
        redirection = streams.get(name, {"pass_fds": [log.fileno()]})
        output = name.format(log.fileno())
        work.dtree("predict", "m.json", "input/toy_test.arff", "-o", output, **redirection)
    assert work.read("log") == "earlier\n" + work.read("output/toy.labels")


def test_a_drive_that_does_not_number_its_files(tmp_path, monkeypatch):
    real_stat = os.stat

    def stat_with_inode_0(path, **options):
        mode, _, *others = real_stat(path, **options)
        return os.stat_result([mode, 0, *others])

    for name in ("input", "output"):
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "stat", stat_with_inode_0)
    monkeypatch.setattr(files, "_inputs", set())
    files.read_text(str(tmp_path / "input"))
    files.replace_files([(str(tmp_path / "output"), b"new")])
    assert (tmp_path / "output").read_text() == "new"
    with pytest.raises(FileError, match="also reads"):
        files.replace_files([(os.path.join(tmp_path, ".", "input"), b"new")])


@pytest.mark.parametrize("names", ["a", "ab"])
def test_a_read_only_output_under_the_rules_of_windows(tmp_path, monkeypatch, names):
    real_remove, real_replace = os.remove, os.replace

    def is_writable(path, _mode=None):
        return os.path.exists(path) and bool(os.stat(path).st_mode & stat.S_IWRITE)

    def refuse_if_read_only(path):
        if os.path.exists(path) and not is_writable(path):
            raise PermissionError(13, "Access is denied")

    def remove(path):
        refuse_if_read_only(path)
        real_remove(path)

    def replace(source, target):
        refuse_if_read_only(target)
        real_replace(source, target)

    (tmp_path / "a").write_text("old")
    (tmp_path / "a").chmod(stat.S_IREAD)
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", is_writable)
        patch.setattr(os, "remove", remove)
        patch.setattr(os, "replace", replace)
        files.replace_files([(str(tmp_path / name), b"new") for name in names])
    written = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert written == dict.fromkeys(names, "new")
    assert not is_writable(tmp_path / "a")
