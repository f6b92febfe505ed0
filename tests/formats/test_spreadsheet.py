import pytest

from farlane.errors import Refusal
from farlane.formats.spreadsheet import read_rows
from farlane.formats.text import lines_of


def rows(text, separator=","):
    return list(read_rows(lines_of(text), separator, 3))


def test_a_quoted_cell_keeps_its_blank_lines_hashes_and_quotation_marks():
    text = 'a,"one\n\n# two ""2""",b\n# a comment\nc,d,e\n'
    assert rows(text) == [(1, ["a", 'one\n\n# two "2"', "b"]), (5, ["c", "d", "e"])]


def test_stray_marks_in_a_tab_file_join_no_lines():
    assert rows('1\t5"\t"a\n2\tb\tc"', "\t") == [(1, ["1", '5"', '"a']), (2, ["2", "b", 'c"'])]


def test_quotation_marks_that_enclose_no_cell_are_part_of_it():
    assert rows('"Red" Jo,1\nTom,2') == [(1, ['"Red" Jo', "1"]), (2, ["Tom", "2"])]


@pytest.mark.parametrize("text", ['a,b\nc,"d', 'a,b\nc,"d\ne,f\n', 'a,b\nc,"d\n"e, f",g\n'])
def test_a_quotation_that_is_never_closed_is_refused_with_its_line(text):
    with pytest.raises(Refusal, match="Line 2"):
        rows(text)
