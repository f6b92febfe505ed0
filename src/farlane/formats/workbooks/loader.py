"""A program that loads a workbook's cells: the file on standard input, and a pickle out.

It runs in a process of its own, since some damaged files make calamine abort or hang.
"""

import pickle
import sys
from contextlib import suppress
from io import BytesIO


def main(most_memory: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for sheet in workbook.sheets_metadata:
        hidden = sheet.visible != SheetVisibleEnum.Visible
        wanted = sheet.typ == SheetTypeEnum.WorkSheet and not hidden
        cells = workbook.get_sheet_by_name(sheet.name) if wanted else None
        sheets.append((sheet.name, hidden, cells.to_python(skip_empty_area=False) if cells else []))
    pickle.dump(sheets, sys.stdout.buffer)


if __name__ == "__main__":
    main(int(sys.argv[1]))
