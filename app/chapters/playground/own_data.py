"""The part of the playground that reads a reader's file and shows what it understood."""

from typing import Any

from app.chapters.playground.samples import short
from app.common import Choice, Choices, Figure, Frame, Lines, Pick, Table, Text, Upload
from app.common.tasks import File
from svmlab import tables

HEADERS = {"guess": None, "yes": True, "no": False}
DECIMALS = {"guess": None, "point": ".", "comma": ","}
DELIMITERS = {"guess": None, "comma": ",", "semicolon": ";", "tab": "\t", "space": " "}
ENCODINGS = ("guess", "utf-8", "gb18030", "big5", "utf-16", "cp1252")
LAYOUT = ("header", "sheet", "delimiter", "decimal", "encoding")
COLUMNS = ("label", "features")
PREVIEW_COLUMNS, PREVIEW_ROWS, LISTED_OMISSIONS = 40, 5, 50


def read(file: File, **options: Any) -> tables.Table:
    return tables.read_table(file.content, **options)


def _position(choice: str) -> int | None:
    return int(choice) if choice.isdecimal() else None


class ReadsFile(Figure):
    upload = Upload()
    header = Choice("guess", list(HEADERS))
    sheet = Pick()
    delimiter = Choice("guess", list(DELIMITERS))
    decimal = Choice("guess", list(DECIMALS))
    encoding = Choice("guess", ENCODINGS)
    label = Pick()
    features = Choices([])

    def table(self) -> tables.Table:
        label = _position(self.label)
        features = [n for n in map(_position, self.features) if n not in (None, label)]
        return self.need(
            read,
            self.file(self.upload),
            label=label,
            features=features or None,
            header=HEADERS[self.header],
            sheet=_position(self.sheet),
            decimal=DECIMALS[self.decimal],
            delimiter=DELIMITERS[self.delimiter],
            encoding=None if self.encoding == "guess" else self.encoding,
        )

    def show_reading(self, frame: Frame) -> None:
        """The controls that change each guess, the first rows, and the rows left out."""
        table = self.table()
        columns = {str(n): column for n, column in enumerate(table.columns)}
        roles = {n: column.role for n, column in columns.items()}
        frame.options |= {
            "label": {n: short(c.name) for n, c in columns.items() if c.can_be_label},
            "features": {
                n: short(c.name)
                for n, c in columns.items()
                if c.can_be_feature and c.role != "label"
            },
            "sheet": {str(n): short(name) for n, name in enumerate(table.sheets)},
        }
        frame.chosen |= {
            "label": next(n for n, role in roles.items() if role == "label"),
            "features": [n for n, role in roles.items() if role == "feature"],
            "sheet": str(table.sheets.index(table.sheet)) if table.sheet else "",
        }
        frame.hidden |= {
            "delimited": {"sheet"},
            "xlsx": {"delimiter", "encoding"},
            "libsvm": set(LAYOUT),
        }[table.format]

        # The label is always in view, however wide the table.
        shown = [int(n) for n, role in roles.items() if int(n) < PREVIEW_COLUMNS or role == "label"]
        rows = [[short(row[n]) for n in shown] for row in table.first_rows[:PREVIEW_ROWS]]
        frame.readouts["preview"] = Table(
            [short(table.columns[n].name) for n in shown],
            [[Text(f"role.{table.columns[n].role}") for n in shown], *rows],
        )
        found = Text(
            "file_read",
            name=self.file(self.upload).name,
            rows=len(table.y),
            features=len(table.feature_names),
            label=short(table.label_name),
            header=table.header,
        )
        frame.readouts["understood"] = Lines([found, *table.notes])
        if table.left_out:
            omissions = table.left_out[:LISTED_OMISSIONS]
            frame.readouts["left_out"] = Table([Text("line"), Text("reason")], omissions)
        else:
            frame.hidden.add("left_out")
