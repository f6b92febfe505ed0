import pytest

from support.commands import document, farlane
from support.pages import Pages


def test_the_chance_is_the_share_of_voyages_that_arrive_by_then(sea):
    plan = document("route", sea, "0510", "0504", "--within", 7)
    days = plan["arrival"]["outcomes"].items()
    in_time = sum(chance for day, chance in days if day.isdecimal() and int(day) <= 7)
    assert 0 < plan["on_time_chance"] == pytest.approx(in_time)


def test_the_likeliest_course_crosses_a_storm_only_if_it_must(sea):
    farlane("paint", sea, "storm", *(f"{x:02}08" for x in range(1, 9)))
    soon = document("route", sea, "0210", "0206", "--prefer", "on-time", "--within", 5)
    assert (len(soon["legs"]), soon["on_time_chance"] > 0) == (4, True)


@pytest.mark.parametrize(("days_left", "chance", "state"), [(2, 1, "done"), (1, 0, "failed")])
def test_a_ship_that_makes_port_on_the_last_day_is_in_time(sea, tmp_path, days_left, chance, state):
    """In a calm a small galley rows two hexes a day, so it makes six on the third day."""
    (tmp_path / "calm.toml").write_text('[tables."aether.weather"]\nrows = ["Calm"]')
    farlane("rules", sea, "import", tmp_path / "calm.toml")
    farlane("vessel", sea, "small galley")
    farlane("weather", sea, "calm")
    farlane("add", sea, "place", "Quay", "hex=0504", "kind=planet")
    deadline = document("status", sea)["day"] + days_left
    farlane("add", sea, "thread", "Post", "destination=Quay", f"deadline={deadline}")
    assert document("route", sea, "0510", "Quay", "--prefer", "on-time")["on_time_chance"] == chance
    assert f"{chance:.0%} in time" in Pages(sea).get(at="5,4").text
    farlane("travel", sea, "Quay", "--prefer", "on-time", "--auto")
    (post,) = (each for each in document("threads", sea, "--all") if each["title"] == "Post")
    assert post["state"] == state
