"""Whether a table writes decimals with a point or with a comma."""

import re
from collections.abc import Iterable, Sequence

from dtree.data.numbers import amounts

_THOUSANDS = re.compile(r"[-€ ]*[1-9]\d?\d?[.,]\d{3}[ €]*")  # 1.806
_BELOW_A_THOUSAND = re.compile(r"[-€ ]*(\d{1,3})[ €]*")  # 972


def proved_mark(texts: Iterable[str]) -> str | None:
    """Proof: return the decimal mark that the `texts` prove, or None if they prove neither or both.

    A text proves a mark if it is a number by that mark alone. So 2,5 proves the comma, while
    1,200 proves nothing, since its comma may group thousands.

    >>> proved_mark(["1,200", "2,5"]), proved_mark(["1,200", "7"])
    (',', None)
    """
    proved: set[str] = set()
    for text in set(texts):
        found = amounts(text)
        if len(found) == 1:
            proved.update(found.keys())
    return proved.pop() if len(proved) == 1 else None


def doubtful_number(texts: Sequence[str]) -> str | None:
    """Grouping: return a number whose mark may group thousands, among one column's `texts`.

    That is so where every mark has just three digits after it, and the column also has whole
    numbers below a thousand, or euros. The `texts` hold no missing cell.

    >>> doubtful_number(["972", "1.806", "2.450"]), doubtful_number(["2", "1.125", "3.375"])
    ('1.806', None)
    """
    marked = []
    small = []
    for text in texts:
        if _THOUSANDS.fullmatch(text):
            marked.append(text)
        elif whole := _BELOW_A_THOUSAND.fullmatch(text):
            small.append(int(whole[1]))
        else:
            return None
    different = len(set(marked))
    # Beside 972, two such numbers raise the doubt. Beside 2, they may well be decimals by chance.
    if different >= 2 and any(number >= 100 for number in small):
        return marked[0]
    if different >= 5 and (small or any("€" in text for text in marked)):
        return marked[0]
    return None
