from farlane.control_characters import NOT_IN_XML, without_controls


def test_tabs_and_line_breaks_stay_unless_told_otherwise():
    assert without_controls("a\x1b\x00\r\x9f\ud800\t\né") == "a\t\né"
    assert without_controls("a\tb\r\uffff", keep=r"\r", also=NOT_IN_XML, put=" ") == "a b\r "
