"""The market, and handing out gear."""

from support.commands import document, farlane, refusal


def test_a_port_on_the_sea_sells_the_gear_of_the_sea(tmp_path):
    file = tmp_path / "sea.farlane"
    farlane("new", file, "--chart", "aether", "--seed", 1)
    assert document("stash", file, "buy", "crossbow")["credits"] == 20 - 4


def test_a_port_in_space_sells_no_gear_of_the_sea(network):
    assert "The market has no" in refusal("stash", network, "buy", "crossbow")


def test_nothing_is_handed_to_the_dead(network):
    farlane("add", network, "member", "Ada", "dead=yes")
    farlane("stash", network, "buy", "knife")
    assert "Ada is dead" in refusal("stash", network, "give", "knife", "Ada")
