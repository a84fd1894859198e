"""What can be wrong with a submission."""

from typing import NamedTuple


class Fault(NamedTuple):
    """Something wrong at a `line`, of a `kind` that a program can tell, worded as `message`."""

    line: int
    kind: str
    message: str
