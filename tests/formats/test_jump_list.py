import pytest

from farlane.errors import Refusal
from farlane.formats.charts import read_chart

PLAIN = "From,To\nAl-Kiv,Far Brühl\nFar Brühl,(Cinder)\nCinder,Al-Kiv\n"


def read(text, encoding="utf-8"):
    return read_chart(text.encode(encoding), "Lanes.csv")


def test_a_list_gives_points_and_jumps():
    draft = read(PLAIN)
    names = {place.spot: place.name for place in draft.places}
    assert (draft.chart.name, draft.chart.kind) == ("Lanes", "jump")
    assert [(place.name, place.civilised) for place in draft.places] == [
        ("Al-Kiv", True),
        ("Far Brühl", True),
        ("Cinder", False),
    ]
    assert [{names[route.a], names[route.b]} for route in draft.routes] == [
        {"Al-Kiv", "Far Brühl"},
        {"Far Brühl", "Cinder"},
        {"Cinder", "Al-Kiv"},
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Our map;\r\n;\r\n" + PLAIN.replace(",", ";").replace("From", "FROM") + ";\r\n", "cp1252"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        (PLAIN + "far  BRÜHL , al-kiv\n", "utf-8-sig"),
        (PLAIN.replace(",", "    "), "utf-8"),
        (PLAIN.replace(",", " | ").replace("To\n", "To\n--- | ---\n"), "utf-8"),
        (PLAIN.replace(",", " - "), "utf-8"),
        (PLAIN.replace("From,To", "Our map\n").replace(",", " – "), "utf-8"),
        ("- Al-Kiv -> Far Brühl->(Cinder)\n- Cinder ↔ Al-Kiv", "utf-8"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved_or_typed(text, encoding):
    draft, plain = read(text, encoding), read(PLAIN)
    assert (draft.places, draft.routes) == (plain.places, plain.routes)


def test_other_columns_are_kept_on_the_jump():
    assert read('To,Toll,From\nA,"2,\nor 3",B\n').routes[0].imported == {"Toll": "2,\nor 3"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("From,To\nA,B\nC,\nD,(d)\nE,F,G\n", "Line 3.*Line 4.*itself.*Line 5"),
        ("From,To\nA,(B\n", "Line 2"),
        ('From,To\nA,"B\nC,D\n', "Line 2"),
        ("A - B\nB - C - D\nC E\nE - A\n", "Line 2.*Line 3"),
        ("A B\nB - C\nC - A\n", "Line 1"),
        ("From,To\n", "no jumps"),
        ("From,To\n" + "".join(f"a{n},b{n}\n" for n in range(10_001)), "20,000"),
    ],
    ids=range(7),
)
def test_a_list_with_a_bad_line_is_refused_whole(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
