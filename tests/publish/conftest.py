from io import BytesIO

import pytest
from pypdf import PdfReader

from farlane.campaign.file import open_campaign
from farlane.formats.export_source import ExportOptions, source_of
from farlane.world.draft import no_progress


class Printed:
    """A PDF. Its text is compared without spaces, which move with the line breaks."""

    def __init__(self, export):
        (self.name, data), self.left_out = *export.files.items(), export.left_out
        self.pdf = PdfReader(BytesIO(data))
        self.pages = [page.extract_text() for page in self.pdf.pages]
        self._text = self.squeezed("".join(self.pages))

    @staticmethod
    def squeezed(text):
        return "".join(text.replace("\xad", "").replace("\u200b", "").split())

    def __contains__(self, words):
        return self.squeezed(words) in self._text


@pytest.fixture
def exported():
    def export(write, file, progress=no_progress, **options):
        with open_campaign(file) as campaign, campaign.reading() as game:
            return write(source_of(campaign, game, ExportOptions(**options), progress))

    return export


@pytest.fixture
def printed(exported):
    return lambda *given, **options: Printed(exported(*given, **options))


@pytest.fixture
def awkward():
    """Names that mean something to HTML, Markdown, Typst, a spreadsheet or a path."""
    return [
        "<b>",
        "=1+1",
        "#x",
        "a|b",
        "../x",
        "*x*",
        "$x$",
        "@x",
        "\\",
        '"Maw" & Co',
        "_x_ [y](z)",
    ]
