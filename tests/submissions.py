"""Making submissions from the stand-ins, and reading what the grader made of them."""

import csv
import zipfile

import second_stand_in
import stand_in
from support import ROOT

STAND_IN = (ROOT / "tests" / "stand_in.py").read_text("utf-8")
SECOND_STAND_IN = (ROOT / "tests" / "second_stand_in.py").read_text("utf-8")


def program(*habits, before="", after=""):
    """Return the files of the stand-in with these habits, and with code before and after it."""
    text = STAND_IN.replace("HABITS = set()", f"HABITS = set({habits})")
    return {"run_dtree.py": f"{before}\n{text}\n{after}\n"}


def second_program(bug=""):
    """Return the files of the second stand-in, with a bug or none."""
    return {"run_dtree.py": SECOND_STAND_IN.replace('BUG = ""', f'BUG = "{bug}"', 1)}


# The files of a program with each planted bug.
BUGS = {bug: program(bug) for bug in stand_in.SLIPS + stand_in.OTHER_BUGS}
BUGS.update({bug: second_program(bug) for bug in second_stand_in.BUGS})


def write_files(folder, files):
    """Write each text of some files at its path below a folder. Return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def submit(work, name, files):
    """Make a submission with these files in the folder class/."""
    return write_files(work.path / "class" / name, files)


def write_zip(path, files):
    """Write a zip with these files at a path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def gradebook(work, folder="marks"):
    """Return each row of the gradebook in a folder, by its submission's name."""
    with open(work.path / folder / "gradebook.csv", encoding="utf-8-sig", newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def scores(work):
    """Return each submission's score and reasons for review, by its name."""
    return {name: (float(row["score"]), row["review"]) for name, row in gradebook(work).items()}
