"""Finding where a CSV file's table starts, below any titles and details of an export."""

from dtree.readers.csv.first_rows import MOST_TITLE_ROWS, FirstRows


def table_start(first: FirstRows) -> int:
    """Return the index of the one of the `first` rows that starts the table."""
    for index in range(min(len(first.rows), MOST_TITLE_ROWS)):
        if not is_comment(first, index) and not is_title(first, index):
            return fullest_names(first, index)
    return fullest_names(first, 0)


def is_comment(first: FirstRows, index: int) -> bool:
    """Comment: the `first` row at `index` is one if it starts with "# ", or with # and is uneven.

    Example: "# made by a logger". The header "#,size,class" is no comment.
    """
    row = first.rows[index]
    if row[0].startswith(("# ", "##")):
        return True
    return row[0].startswith("#") and len(row) != first.width


def is_title(first: FirstRows, index: int) -> bool:
    """Title: the `first` row at `index` is one if it has a single name, in a wider table.

    Example: "Sales by region,,".
    """
    row = first.rows[index]
    filled = [column for column, cell in enumerate(row[: first.width]) if cell]
    if first.width < 2 or len(filled) != 1:
        return False
    if len(row) != first.width:
        return True
    [column] = filled
    return first.is_word(row[column]) and not first.comes_again(index, column)


def fullest_names(first: FirstRows, start: int) -> int:
    """Fullest names: return a fuller row of names among the `first` below `start`, or `start`.

    Example: "Exported,2024-01-31," gives way to "size,colour,class" below it.
    """
    top = start
    fullest = first.fullness(start)
    for index in range(start + 1, min(len(first.rows), MOST_TITLE_ROWS)):
        if fullest >= first.width:
            break
        if not first.numeric_columns and first.words_come_again(index - 1):
            break  # The data has begun, and no numbers could show a later row to be names.
        top_is_too_wide = len(first.rows[top]) > first.width
        if first.fullness(index) > fullest or top_is_too_wide:
            fullest = first.fullness(index)
            if len(first.rows[index]) <= first.width and first.is_all_names(index):
                top = index
    return top
