"""Paths and small helpers that tests share."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INPUT = ROOT / "input"
CASES = ROOT / "tests" / "cases"


def arff_quoted(text):
    escapes = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return "'" + "".join(escapes.get(char, char) for char in text) + "'"


def arff_text(attributes, rows):
    """Return an ARFF file. `attributes` maps each name to its values, or to None if numeric."""
    lines = ["@relation test"]
    for name, values in attributes.items():
        kind = "numeric" if values is None else "{" + ",".join(map(arff_quoted, values)) + "}"
        lines.append(f"@attribute {arff_quoted(name)} {kind}")
    lines.append("@data")
    for row in rows:
        cells = (arff_quoted(cell) if isinstance(cell, str) else repr(cell) for cell in row)
        lines.append(",".join("?" if cell == "None" else cell for cell in cells))
    return "\n".join(lines) + "\n"


def heart_rows(part):
    """Return the names and rows of one of the heart files, as text."""
    header, data = (INPUT / f"heart_{part}.arff").read_text().split("@data\n")
    names = [line.split("'")[1] for line in header.splitlines() if line.startswith("@attribute")]
    return [names, *(line.split(",") for line in data.splitlines())]


def csv_text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)
