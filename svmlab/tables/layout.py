"""Telling the rows of data from titles, headers, comments and totals."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from svmlab.errors import InputError
from svmlab.messages import Message
from svmlab.tables import words
from svmlab.tables.cells import HAS_DIGIT, fold, is_missing, is_number, to_number
from svmlab.tables.delimited import WHITESPACE
from svmlab.tables.grid import Grid, Row, check_size
from svmlab.tables.header import COMMENT, Shape, count_filled, find_header
from svmlab.tables.table import LeftOut

FOOTER_ROWS = 8


@dataclass
class Layout:
    """Rows of equal length, under `names` if the file gives any."""

    names: list[str] | None
    rows: list[Row]
    left_out: list[LeftOut]
    notes: list[Message]


def find_layout(grid: Grid, header: bool | None) -> Layout:
    if not grid.rows:
        raise InputError("table_header_only" if grid.names else "table_empty")
    layout = Layout(grid.names, grid.rows, list(grid.left_out), [])
    if grid.format == "libsvm":
        return layout
    shape = Shape(grid.rows)
    if grid.names is None and header is None and is_size_line(grid.rows, shape):
        line = grid.rows[0].line
        layout.left_out.append(LeftOut(line, Message("table_row_above")))
        layout.notes.append(Message("table_size_line", line=line))
        layout.rows = grid.rows[1:]
    elif grid.names is None:
        position, start = find_header(grid.rows, shape, header)
        above = [row for n, row in enumerate(grid.rows[:start]) if n != position]
        layout.left_out += [LeftOut(row.line, Message("table_row_above")) for row in above]
        layout.rows = grid.rows[start:]
        if position is not None:
            line, cells = grid.rows[position]
            if header is None and shape.tally(cells)[0]:
                layout.notes.append(Message("table_header_doubt", line=line))
            if layout.rows:
                layout.names = align_names(cells, shape, grid.delimiter, layout.notes)
    width = max(shape.width, len(layout.names or ()))
    if layout.names:
        layout.names = layout.names + [""] * (width - len(layout.names))
    check_size(len(layout.rows), width, spare_rows=FOOTER_ROWS + len(layout.rows) // 100)
    keep_data(layout, shape, width, grid.delimiter)
    if not layout.rows:
        raise InputError("table_header_only")
    check_size(len(layout.rows), width)
    return layout


def is_size_line(rows: Sequence[Row], shape: Shape) -> bool:
    """Whether the first row counts the points and features, as in scikit-learn's data files."""
    sizes, classes = rows[0].cells[:2], rows[0].cells[2:]
    expected = [str(len(rows) - 1), str(shape.width - 1)]
    return sizes == expected and len(classes) > 1 and not any(map(is_number, classes))


def align_names(
    cells: list[str], shape: Shape, delimiter: str | None, notes: list[Message]
) -> list[str] | None:
    """One name for each column, or None if the header's words cannot be matched to them."""
    names = [cell.strip() for cell in cells]
    if names[0] == "#" and len(names) > shape.width:  # NumPy writes its header as a comment.
        del names[0]
    elif names[0].startswith("# ") and not names[0].startswith("# of "):
        names[0] = names[0][2:]
    used = max(n for n, column in enumerate(shape.columns, 1) if "".join(column).strip())
    first = shape.columns[0]
    row_names = all(cell.isdigit() or not is_number(cell) for cell in first)
    if len(names) == used - 1 and row_names and len(set(first)) == len(first):
        notes.append(Message("table_row_names"))
        names.insert(0, "")
    whole = not any("." in cell for row in shape.rows for cell in row)
    if delimiter == "," and whole and len(names) < used - 1:
        raise InputError("table_split_numbers", names=len(names), cells=used)
    if len(names) < used or count_filled(names) > shape.width:
        notes.append(Message("table_header_width", names=count_filled(names), cells=shape.width))
        if delimiter == WHITESPACE:
            return None
    return names


def keep_data(layout: Layout, shape: Shape, width: int, delimiter: str | None) -> None:
    """Bring the rows of data to one length, and move the others to `left_out`."""
    summaries = find_summaries(layout.rows, shape)
    probe = shape.numeric.index(True) if any(shape.numeric) else 0
    reads_as_number = cache(is_number)  # a column of words has few different ones
    kept: list[Row] = []
    for row in layout.rows:
        line, written = row
        cells = fit(written, width, delimiter)
        if COMMENT.match(written[0]):
            reason = Message("table_row_comment")
        elif line in summaries:
            reason = Message("table_row_summary")
        elif cells is None:
            reason = Message("table_row_length", cells=len(written), expected=width)
        elif not reads_as_number(cells[probe]) and is_prose(cells, shape, layout.names):
            reason = Message("table_row_text")
        else:
            kept.append(row if cells is written else Row(line, cells))
            continue
        layout.left_out.append(LeftOut(line, reason))
    layout.rows = kept


def fit(cells: list[str], width: int, delimiter: str | None) -> list[str] | None:
    """The row with `width` cells, or None if it is unclear which column each belongs to."""
    if len(cells) == width:
        return cells
    if delimiter == WHITESPACE:
        return None
    if not "".join(cells[width:]).strip():
        return cells[:width] + [""] * (width - len(cells))
    filled = [cell for cell in cells if cell.strip()]
    # People double a tab to line the columns up.
    return filled if delimiter == "\t" and len(filled) == width else None


def is_prose(cells: list[str], shape: Shape, names: list[str] | None) -> bool:
    """Whether the row has words and no numbers: units, a repeated header or a footnote."""
    if not any(shape.numeric):  # Among rows of words, only these stand out.
        return cells == names or (len(cells) > 2 and not any(cells[1:]))
    if any(map(is_number, cells)) or shape.is_familiar(cells):
        return False
    if count_filled(cells) == 1 and not is_missing(cells[0]):
        return True
    # One word with a digit in it is more likely a mistyped number.
    return shape.tally(cells)[1] > any(map(HAS_DIGIT.search, cells))


def find_summaries(rows: Sequence[Row], shape: Shape) -> set[int]:
    """The lines near the end that sum up the others, by their first word or by their values."""
    found: dict[int, str] = {}
    for position in range(len(rows) - 1, max(0, len(rows) - FOOTER_ROWS - 1), -1):
        line, cells = rows[position]
        word = next((cell for cell in cells if cell.strip() and not is_number(cell)), "")
        named = words.SUMMARY.fullmatch(words.words(word))
        if named and not is_class(word, cells.index(word), rows):
            found[line] = fold(word)
        elif position > 3 and holds_sums(cells, rows[:position], shape):
            found[line] = "total"
        elif shape.is_data(cells):
            break
    # On their own, these are more likely a person or a state.
    return set() if list(found.values()) in (["max"], ["min"], ["sd"]) else set(found)


def is_class(cell: str, column: int, rows: Sequence[Row]) -> bool:
    """Whether the word recurs in its column, as "average" does among "good" and "poor"."""
    spellings = [row.cells[column] for row in rows if column < len(row.cells)]
    same = {spelling for spelling in set(spellings) if fold(spelling) == fold(cell)}
    return sum(spelling in same for spelling in spellings) > 1


def holds_sums(cells: list[str], above: Sequence[Row], shape: Shape) -> bool:
    """Whether the row's first few numbers are the sums of the columns above them."""
    columns = [n for n, cell in enumerate(cells[: shape.width]) if is_number(cell)][:3]
    totals = [to_number(cells[column]) for column in columns]
    for column, total in zip(columns, totals, strict=True):
        counts = Counter(other[column] for _, other in above if column < len(other))
        values = (count * to_number(cell) for cell, count in counts.items())
        if not math.isclose(sum(filter(math.isfinite, values)), total, rel_tol=1e-6):
            return False
    # Small whole numbers, such as a row of zeros and ones, add up by chance.
    return sum(abs(total) > 5 or total % 1 > 0 for total in totals) > 1
