"""What is learnt of a workbook before its cells are loaded, and the limits that it must keep to.

Calamine sets memory aside for every cell up to the last filled one, and does not give number
formats. So each kind of file is first looked through for just those two things.
"""

import re

from farlane import limits
from farlane.errors import Refusal
from farlane.formats.text import quoted

# The formats that Excel knows by number, and does not write out.
PERCENT_FORMATS = {9: "0%", 10: "0.00%"}

_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')


class Layout:
    def __init__(self) -> None:
        # For each sheet, by row and column: "%", or the zeros that a number is padded to.
        self.formats: list[dict[tuple[int, int], str]] = []
        self._name = ""
        self._rows = self._columns = self._earlier_cells = 0

    def start_sheet(self, name: str) -> None:
        if len(self.formats) >= limits.WORKBOOK_SHEETS:
            raise Refusal(
                f"It has more than {limits.WORKBOOK_SHEETS} sheets, the most allowed. "
                "Copy those that you want to a new workbook."
            )
        self.formats.append({})
        self._earlier_cells += self._rows * self._columns
        self._name, self._rows, self._columns = name, 0, 0

    def fill(self, row: int, column: int, number_format: str = "") -> None:
        """Rows and columns count from 0."""
        self._rows, self._columns = max(self._rows, row + 1), max(self._columns, column + 1)
        if self._earlier_cells + self._rows * self._columns > limits.WORKBOOK_CELLS:
            raise Refusal(
                f"Its sheet {quoted(self._name)} reaches row {self._rows:,} and column "
                f"{self._columns:,}, and a workbook may span {limits.WORKBOOK_CELLS:,} cells in "
                "all. Delete any stray cells, or copy what you want to a new workbook."
            )
        if number_format:
            self.formats[-1][row, column] = number_format


def telling_format(code: str) -> str:
    """Of a number format, the part that shows what was typed."""
    code = _LITERAL.sub("", code)
    return "%" if "%" in code else code if re.fullmatch("0{2,20}", code) else ""


def damaged() -> Refusal:
    return Refusal(
        "It is a workbook that is damaged or cut off. Open it in your spreadsheet program, and "
        "save it again."
    )


def locked() -> Refusal:
    return Refusal("It is protected by a password. Save a copy that has none.")


def not_a_workbook() -> Refusal:
    return Refusal(
        "It is an archive or a document, and not an .xlsx, .xls or .ods workbook. Unpack it, or "
        "save it as one of those."
    )
