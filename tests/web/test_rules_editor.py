"""The rules editor keeps what was meant, and says what it did."""

import re

import pytest

import farlane
from support.campaigns import game_in
from support.pages import Pages

RULE = {"title": "Dues", "when": "arrival", "table": "town.event", "mode": "auto"}


def rule_on(when, effects):
    return f"""
    [triggers.again]
    title = "Again"
    when = "{when}"
    table = "own.again"
    [tables."own.again"]
    title = "Delays"
    dice = "d2"
    rows = [{{ roll = "1-2", result = "Late", effects = {effects!r} }}]
    """


def with_condition(pages, subject, sign, value):
    clause = {"subject.1": subject, "sign.1": sign, "value.1": value}
    return pages.do("save-trigger", **RULE, **clause)


@pytest.mark.parametrize(
    ("sign", "value", "saved"),
    [
        ("=", "no", "not civilised"),
        ("=", "Yes", "civilised"),
        ("=", "", "civilised"),
        ("!=", "yes", "not civilised"),
        ("!=", "no", "civilised"),
    ],
)
def test_a_yes_or_no_condition_is_saved_as_it_reads(network, sign, value, saved):
    with_condition(Pages(network), "civilised", sign, value)
    with game_in(network) as game:
        assert game.book.triggers["dues"].condition == saved


def test_what_is_half_typed_is_refused_and_not_dropped(network):
    pages = Pages(network)
    assert "yes or no" in with_condition(pages, "civilised", "=", "maybe").text
    assert "yes or no" in with_condition(pages, "civilised", "<", "").text
    assert "a value" in with_condition(pages, "credits", "<", "").text
    assert "Choose what" in with_condition(pages, "", "=", "5").text
    rows = {"result.1": "Rain", "result.new1": "", "effects.new1": "hull -1"}
    assert "no result" in pages.do("save-table", title="Weather", **rows).text
    assert "a value" in pages.do("edit", kind="ship", id=0, new_field="Motto").text


def test_a_rule_that_is_off_says_so_and_its_form_turns_it_on(network):
    pages = Pages(network)

    def shown_off():
        page = pages.get("rules", part="triggers").text
        return "Switched off" in re.search(r"<h3>Dues.*?</h3>", page)[0]

    pages.do("save-trigger", **RULE)
    assert not shown_off()
    pages.do("mode", name="dues", mode="off")
    assert shown_off()
    assert farlane.open(network).rules.list("dues")[0].value.endswith("(off)")
    pages.do("save-trigger", key="dues", **RULE)
    assert not shown_off()


def test_a_pack_says_what_it_changed(network):
    pages, pack = Pages(network), "[fight]\nshot_target = 4"
    assert "hits on: 4 (it was 5)" in pages.do("import-pack", text=pack).json()["message"]
    assert "hits on: 4 (it was 5)" in pages.get("rules", part="pack").text
    assert pages.do("import-pack", text=pack).json()["message"] == "Nothing changed."


def test_a_rule_is_tried_against_the_tables_present_rules(network):
    pages = Pages(network)
    pages.do("rules", **{"f.skills.target": 2})
    form = dict(
        re.findall(r'name="(f\.\w+)" value="([^"]*)"', pages.get("odds", study="parry").text)
    )
    tried = {"study": "parry", "rule": "skills.target", "value": 2}
    plots = pages.post("odds/work-out", **form, **tried).json()["preview"]
    chances = re.findall(r'class="chance[^>]*>([^<]+)', plots)
    assert "Your rules now" in plots
    assert chances and chances[::2] == chances[1::2]


@pytest.mark.parametrize(
    ("when", "effect", "days"), [("day", "days 1", 1), ("clock", "clock 12", 200)]
)
def test_an_endless_rule_is_stopped_by_name_and_play_goes_on(tmp_path, network, when, effect, days):
    file = network if when == "day" else farlane.new(tmp_path / "reach.farlane", seed="1").path
    pages = Pages(file)
    pages.do("import-pack", text=rule_on(when, [effect]))
    assert pages.do("wait", days=days).is_success
    campaign = farlane.open(file)
    said = [line.text for line in campaign.log()[-1].lines]
    assert sum("“Delays” keeps setting off" in text for text in said) == 1
    assert campaign.status().day == (1 + 50 if when == "day" else days)


def test_a_rule_may_fire_on_every_day_of_a_long_wait(network):
    pages = Pages(network)
    pages.do("import-pack", text=rule_on("day", ["story 0"]))
    assert pages.do("wait", days=150).is_success


def test_a_search_of_the_rules_matches_only_the_starts_of_words(network):
    with farlane.open(network) as campaign:
        assert [rule.name for rule in campaign.rules.list("tone")] == ["story.tone"]
        assert "story.tone" in [rule.name for rule in campaign.rules.list("EVENT ton")]
    pages = Pages(network)
    assert "The tone of events" in pages.get("rules", search="tone").text
    assert "The tone of events" not in pages.get("rules", search="vents").text


def test_a_rule_with_a_few_values_offers_them_and_names_them_when_it_refuses(network):
    page = Pages(network).get("rules", search="tone").text
    assert re.findall('<option value="(\\w+)"', page) == ["wry", "mixed", "grim"]
    with farlane.open(network) as campaign, pytest.raises(farlane.Refusal, match="wry, mixed or"):
        campaign.rules.set({"story.tone": "jolly"})


def test_the_seas_tables_come_last_in_a_campaign_in_space(network):
    page = Pages(network).get("rules", part="tables").text
    assert page.index("table=town.event") < page.index("table=aether.encounter")
