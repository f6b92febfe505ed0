"""The child process that typesets a file: SOURCE [OWN_FONTS].

Beside the source it leaves the PDF and, as JSON, whatever the template labelled ``<marks>``.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    import typst

    source, *own_fonts = sys.argv[1:]
    compiler = typst.Compiler(source, ignore_system_fonts=not own_fonts)
    compiler.compile(output=str(Path(source).with_suffix(".pdf")))
    marks = compiler.query("<marks>", field="value")
    Path(source).with_suffix(".marks").write_text(marks, encoding="utf-8")
