"""The child process that typesets a file: SOURCE PDF [OWN_FONTS]."""

import sys

if __name__ == "__main__":
    import typst

    source, pdf, *own_fonts = sys.argv[1:]
    typst.compile(source, pdf, ignore_system_fonts=not own_fonts)
