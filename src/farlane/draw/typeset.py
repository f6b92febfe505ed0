"""SVG sheets to PDF or PNG, by Typst and with its own fonts, so that they look alike anywhere."""

import json
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

PAPER_POINTS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
PIXELS_PER_POINT = 1.8
# What a sheet calls the backdrop, which is kept once however many sheets show it.
BACKDROP = "backdrop"


def typeset(
    sheets: list[str],
    format: Literal["png", "pdf"],
    *,
    title: str,
    points: tuple[float, float],
    backdrop: bytes = b"",
    ppi: float | None = None,
) -> bytes:
    """``points`` is each page's width and height."""
    import typst

    job = {"title": title, "width": points[0], "height": points[1], "sheets": len(sheets)}
    with TemporaryDirectory(prefix="farlane-") as name:
        folder = Path(name)
        main = folder / "sheets.typ"
        main.write_bytes((files("farlane.draw") / "templates" / main.name).read_bytes())
        (folder / BACKDROP).write_bytes(backdrop)
        for at, sheet in enumerate(sheets):
            (folder / f"{at}.svg").write_text(sheet, encoding="utf-8")
        inputs = {"job": json.dumps(job)}
        return typst.compile(
            str(main), format=format, ppi=ppi, ignore_system_fonts=True, sys_inputs=inputs
        )
