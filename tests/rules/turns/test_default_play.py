"""Default tactics keep a ship moving, manned and fed."""

import farlane as library
from support.commands import document, farlane, refusal

QUIET = ("town", "rivals", "people", "trade", "freight", "jobs")


def living(file):
    return [member["name"] for member in document("crew", file)["members"] if not member["dead"]]


def kill(file, names):
    for name in names:
        farlane("set", file, "member", name, "dead=yes")
        if document("status", file)["waiting"]:
            farlane("play", file, "--auto")


def test_with_nowhere_to_go_a_ship_leaves_port_after_four_turns(network):
    for step in QUIET:
        farlane("set", network, "step", step, "mode=off")
    places = [document("turn", network, "--auto")["place"] for _ in range(6)]
    assert places[:4] == ["Haven"] * 4
    assert places[4] == places[5] != "Haven"


def test_a_port_replaces_the_dead_only_up_to_three(network):
    kill(network, living(network)[1:])
    assert document("repair", network)["credits"] == 20 - 2 * 4
    assert len(living(network)) == 3
    assert "Nothing is broken" in refusal("repair", network)


def test_a_crew_that_was_always_small_is_offered_no_hands(network):
    for name in living(network)[1:]:
        farlane("remove", network, "member", name)
    assert "Nothing is broken" in refusal("repair", network)


def test_an_eighth_recruit_joins_only_if_the_table_says_so(network):
    for _ in range(3):
        asked = document("play", network, "--settle", "A stowaway", "--effect", "recruit")
    assert (len(living(network)), asked["waiting"]["key"]) == (7, "crew.crowded")
    farlane("play", network, "--auto")
    assert len(living(network)) == 7
    farlane("undo", network)
    farlane("play", network, "--choose", "yes")
    assert len(living(network)) == 8


def test_no_turn_is_played_until_a_lost_crew_starts_anew(network):
    kill(network, living(network))
    assert "whole crew is lost" in refusal("turn", network, "--auto")
    farlane("anew", network)
    assert document("turn", network, "--auto")["turn"] == 1


def test_a_relief_is_hired_for_a_helm_with_long_to_heal(tmp_path):
    sea = tmp_path / "sea.farlane"
    farlane("new", sea, "--chart", "aether", "--seed", 1)
    helm, *others = living(sea)
    for name in others:
        farlane("set", sea, "member", name, "caster=no")
    farlane("set", sea, "member", helm, "caster=yes", "healing=2")
    assert "Nothing is broken" in refusal("repair", sea)
    farlane("set", sea, "member", helm, "healing=5")
    assert "signs on to take the helm" in farlane("repair", sea)
    assert "Nothing is broken" in refusal("repair", sea)


def test_a_lost_crews_questions_are_passed_over_and_each_is_said_once(network, tmp_path):
    (tmp_path / "wake.toml").write_text(
        '[[tables."people.grief".rows]]\nresult = "A wake"\n'
        'choices = [{ label = "Sing" }, { label = "Drink" }]'
    )
    with library.open(network) as campaign:
        campaign.rules.import_(tmp_path / "wake.toml")
        for name in living(network):
            campaign.set("member", name, dead="yes")
        assert campaign.status().waiting is None
        assert campaign.log()[-1].text.count("“A wake” is passed over") == 1
