"""Chapters, the cast, cuts and the recap, on a journal whose lines the tests write themselves."""

import lzma
import os
import re
import time

import pytest

import farlane
from farlane.campaign.file import open_campaign
from farlane.campaign.journal import EntryFacts
from farlane.dice.play import Line, Roll
from farlane.dice.tables import Row
from farlane.errors import Refusal
from farlane.rules.crew.members import die
from farlane.rules.factions.news import tell_news
from farlane.rules.story.threads import take_thread
from farlane.rules.turns import offers
from farlane.rules.turns.jobs import take_offer
from farlane.world.chart import Place
from farlane.world.news import News
from farlane.world.people import Person
from farlane.world.threads import Thread
from support import commands
from support.audiences import report_of
from support.pages import Pages
from support.stored_shape import FIXTURES


class Tale:
    """``turn`` plays a week, in which each of its events is given the action."""

    def __init__(self, file):
        self.file, self.campaign = file, farlane.open(file)
        self.campaign.set("clock", turn=0)
        with open_campaign(file) as opened, opened.acting() as act:
            records = act.game.records
            for thread in records.all(Thread):
                records.delete(thread)
            (dusk,) = records.named(Place, "Dusk")
            self.ada = records.add(Person(name="Ada Vetch", role="ringer", place=dusk.id))
            self.bo = records.add(Person(name="Bo Tallow", rival=True, grudge="You sank a barge."))
            bell = Thread(name="The bell", aim="Ring it", destination=dusk.id, deadline=90)
            self.bell = act.game.change(records.add(bell), patron=self.ada.id, opponent=self.bo.id)

    def turn(self, *events, times=1):
        for _ in range(times):
            with open_campaign(self.file) as opened, opened.acting() as act:
                game = act.game
                game.change(game.clock, turn=game.clock.turn + 1, day=game.clock.day + 7)
                act.set_title(f"Turn {game.clock.turn}", "play")
                act.facts = EntryFacts(opens_turn=True)
                act.source.tell("A week goes by.")
                for event in events:
                    event(act)

    def scene(self, title, text):
        def tell(act):
            act.source.tell(f"{self.bell.ref}: {title}", kind="scene", about=title, **self._facts)
            act.source.tell(text)

        return tell

    def ending(self, state):
        def tell(act):
            act.game.change(act.game.records.get(Thread, self.bell.id), state=state)
            act.source.tell(f"{self.bell.ref} ends.", kind="thread", about=state, **self._facts)

        return tell

    @property
    def _facts(self):
        return {"thread": self.bell.ref, "thread_id": str(self.bell.id)}

    def outline(self):
        return [(each.turns, each.title) for each in self.campaign.chapters() if each.number]

    def key(self, title):
        scenes = (scene for chapter in self.campaign.chapters() for scene in chapter.scenes)
        return next(scene.key for scene in scenes if scene.title == title)


def death(act):
    die(act.game, act.source, act.game.change(act.game.living[-1], name="Pim Oake", robot=False))


def wreck(act):
    act.game.change(act.game.ship, name="Heron", hull=0)


@pytest.fixture
def tale(network):
    return Tale(network)


def test_a_chapter_ends_with_its_thread_and_is_never_long(tale):
    tale.turn(tale.scene("Cracked", "It is cracked."), times=2)
    tale.turn(tale.scene("Rung", "It rings."), tale.ending("done"))
    tale.turn(times=6)
    assert [turns for turns, _ in tale.outline()] == [(1, 3), (4, 8), (9, 9)]
    assert tale.outline()[0][1] == "The bell"


@pytest.mark.parametrize(
    ("events", "title"),
    [
        ((death, wreck), "The death of Pim Oake"),
        ((wreck,), "The loss of Heron"),
        ((), "A bad end: The bell"),
    ],
)
def test_the_gravest_event_is_the_title(tale, events, title):
    tale.turn()
    tale.turn(tale.scene("Dropped", "It falls."), *events, tale.ending("failed"))
    tale.turn()
    assert tale.outline()[0] == ((1, 2), title)


def test_a_death_stands_apart_and_ends_its_chapter(tale):
    tale.turn(tale.scene("Dropped", "It falls."), death)
    tale.turn()
    assert [turns for turns, _ in tale.outline()] == [(1, 1), (2, 2)]
    assert "\n\n> **Pim Oake is dead.**" in report_of(tale.file, dice=False)


def test_play_without_turns_has_chapters_and_each_payment_once(network):
    with farlane.open(network) as campaign:
        for number in range(12):
            campaign.earn(1, f"Errand {number}x")
            campaign.wait(7)
        assert len(campaign.chapters()) == 3
    report = report_of(network)
    assert [report.count(f"Errand {number}x +1") for number in range(12)] == [1] * 12


def test_the_cast_and_the_open_threads_are_as_they_were_then(tale):
    tale.turn(tale.scene("Met", f"{tale.bo.ref} scowls at {tale.ada.ref}."))
    tale.turn(tale.scene("Tea", f"{tale.ada.ref} pours."))
    tale.turn(tale.ending("done"))
    tale.campaign.set("person", "Ada Vetch", attitude="loyal")
    cast, still_open = report_of(tale.file, turns=(1, 2)).split("they met")[1].split("Still open")
    assert cast.index("**Ada Vetch.** Ringer at Dusk. Neutral.") < cast.index(
        "**Bo Tallow.** A riv"
    )
    assert "Ring it, at Dusk. For Ada Vetch · by day 90 (76 days left)" in still_open
    assert "Bo Tallow" not in report_of(tale.file, turns=(2, 3))
    now = report_of(tale.file)
    assert "Loyal to the crew" in now and "Still open" not in now


def test_without_dice_a_thread_is_told_with_few_passing_scenes(tale):
    def stall(name, text):
        def tell(act):
            roll = Roll(dice="1d6", faces=(1,), total=1, how="rolled", meaning=name)
            act.source.lines.append(Line("At the market", roll, kind="row", key="trade.market"))
            act.source.tell(text)

        return tell

    stalls = [stall(f"Stall {n}", f"Onions, lot {n}.") for n in range(5)]
    tale.turn(tale.scene("Tea", f"{tale.ada.ref} pours."), *stalls)
    tale.turn(stall("Again", f"{tale.ada.ref} buys a rope."))
    assert report_of(tale.file).count("Onions") == 5
    short = report_of(tale.file, dice=False)
    assert short.count("Onions") == 1 and "Ada buys a rope" in short


def test_news_stands_apart_and_without_dice_only_the_last_is_told(tale):
    def headlines(act):
        for text in ("Eels are up.", "Eels are down."):
            tell_news(act.game, act.source, act.game.records.add(News(text=text)))
        act.source.tell("The tea is cold.")

    tale.turn(tale.scene("Tea", "It is poured."), headlines)
    assert "Eels are up" in report_of(tale.file)
    told = "It is poured. The tea is cold.\n\n*News: Eels are down.*"
    assert told in report_of(tale.file, dice=False)


def test_a_thread_ends_before_its_sequel_opens(tale):
    def sequel(act):
        rope = act.game.records.add(Thread(name="The rope", about="It is frayed."))
        take_thread(act.game, act.source, rope)

    tale.turn(tale.scene("Rung", "It rings."), sequel, tale.ending("done"))
    tale.campaign.cut(tale.key("The rope"))
    assert "It rings. *The bell ends.*" in report_of(tale.file, dice=False)
    assert "frayed" not in report_of(tale.file)
    tale.campaign.cut(tale.key("The rope"), put_back=True)
    assert tale.campaign.recap().last == ["“The bell”: It rings. The bell ends."]


def test_a_rolled_campaign_opens_with_its_thread(tmp_path):
    with farlane.new(tmp_path / "void.farlane", size="6x6", seed=3) as campaign:
        (opening,) = campaign.threads()
        campaign.turn(auto=True)
    report = report_of(campaign.path, dice=False)
    assert opening.title in report.partition("## Chapter 1")[0]
    assert "Next, at" not in report


def test_a_cut_scene_stays_in_the_journal_and_can_come_back(tale):
    tale.turn(tale.scene("Kept", "Aardvark."), tale.scene("Dull", f"{tale.ada.ref} yawns."))
    key = tale.key("Dull")
    commands.farlane("cut", tale.file, key)
    told = report_of(tale.file) + str(tale.campaign.recap())
    assert "Aardvark" in told and "Dull" not in told and "yawns" not in told
    assert "**Ada Vetch.**" not in told
    assert "yawns" in tale.campaign.log(story=True)[-1].text
    tale.campaign.cut(key, put_back=True)
    assert "yawns" in report_of(tale.file)
    tale.campaign.undo()
    assert "yawns" not in report_of(tale.file)


def test_a_cut_holds_when_an_earlier_line_is_hidden(tale):
    tale.turn(tale.scene("Kept", f"{tale.bo.ref} waves."), tale.scene("Dull", "Bandicoot."))
    tale.campaign.cut(tale.key("Dull"))
    tale.campaign.hide("person", "Bo Tallow")
    assert "Bandicoot" not in report_of(tale.file)


def test_a_typed_title_outlasts_play_that_would_change_it(tale):
    tale.turn(times=2)
    tale.turn(tale.ending("done"))
    tale.turn()
    commands.farlane("retitle", tale.file, 2, "-<b>Lull</b> at Dusk")
    tale.turn(death)
    tale.campaign.hide("thread", "The bell")
    tale.campaign.set("place", "Dusk", name="Dawn")
    assert tale.outline()[1] == ((4, 5), "-<b>Lull</b> at Dawn")
    tale.campaign.retitle(2)
    assert tale.outline() == [((1, 5), "The death of Pim Oake")]
    tale.campaign.undo()
    assert "Chapter 2. -<b>Lull</b> at Dawn" in report_of(tale.file)


def test_what_is_not_there_is_refused(tale):
    tale.turn()
    with pytest.raises(Refusal, match=r"no scene 9\.9"):
        tale.campaign.cut("9.9")
    with pytest.raises(Refusal, match="no chapter 7"):
        tale.campaign.retitle(7, "Seven")
    with pytest.raises(Refusal, match="at most"):
        tale.campaign.retitle(1, "long " * 999)


def test_the_recap_is_made_from_how_things_stand(tale):
    tale.turn(tale.scene("Dropped", "It falls."), death)
    recap = commands.document("recap", tale.file, "--players")
    assert recap["where"].startswith("It is day 7.") and " is at Haven" in recap["where"]
    assert recap["aims"] == ["“The bell”: Ring it, at Dusk, by day 90 (83 days left)."]
    assert recap["in_the_way"] == ["Bo Tallow. You sank a barge."]
    assert recap["cost"] == ["Pim Oake is dead."]
    assert recap["last"][:2] == ["“The bell”: It falls.", "Pim Oake is dead."]
    assert "opponent in “The bell”" in tale.campaign.recap().in_the_way[0]


def test_hidden_threads_and_unmet_people_stay_out(tale):
    tale.turn(tale.scene("Zyzzyva", f"Xylem, says {tale.ada.ref}."))
    tale.campaign.retitle(1, "Of Bo Tallow")
    tale.campaign.hide("thread", "The bell")
    tale.campaign.set("person", "Bo Tallow", unmet=True)
    told = report_of(tale.file) + str(tale.campaign.recap(players=True))
    told += Pages(tale.file).get("recap").text
    assert [word for word in ("bell", "Zyzzyva", "Xylem", "Tallow", "Vetch") if word in told] == []
    assert "“The bell” (secret)" in tale.campaign.recap().aims[0]


def test_the_app_cuts_and_retitles(tale):
    tale.turn(tale.scene("Dull", "Bandicoot."))
    pages = Pages(tale.file)
    assert "Bandicoot" in pages.get("chapters").text
    assert pages.do("cut-scene", scene=tale.key("Dull")).is_success
    assert pages.do(
        "retitle-chapter", entry=tale.key("Dull").split(".")[0], title="Mine"
    ).is_success
    assert tale.outline() == [((1, 1), "Mine")]
    assert "Put back" in pages.get("chapters").text
    assert "Bandicoot" not in report_of(tale.file)


def test_the_app_offers_the_recap_only_after_a_break(tale):
    pages = Pages(tale.file)
    assert pages.get("recap", away=86400).status_code == 204  # nothing has been played
    tale.turn()
    assert [pages.get("recap", away=away).status_code for away in ("", 60, 86400)] == [
        204,
        204,
        200,
    ]
    os.utime(tale.file, (time.time() - 86400,) * 2)
    before = tale.file.read_bytes()
    assert "Ring it" in pages.get("recap", away="").text
    assert tale.file.read_bytes() == before


def test_a_job_keeps_its_title_when_freight_is_taken_after_it(tale):
    def job_then_freight(act):
        job = Row(low=1, high=1, result="Restart the pumps (1d6 credits)", text="It is knee deep.")
        take_offer(act.game, act.source, offers.post(act.game, act.game.port, job=job))
        take_thread(act.game, act.source, Thread(name="Blankets", about="There are nine hundred."))

    tale.turn(job_then_freight)
    assert tale.key("Restart the pumps") != tale.key("Blankets")


def line(text, **parts):
    return lambda act: act.source.tell(text, **parts)


def row(key, title):
    roll = Roll(dice="1d6", faces=(1,), total=1, how="rolled", meaning=title)
    return lambda act: act.source.lines.append(Line("Rolled", roll, kind="row", key=key))


def in_order(report, *texts):
    return sorted(texts, key=report.index) == list(texts)


def test_an_arrival_is_told_as_landing_then_deliveries_then_news(tale):
    def ending(act):
        facts = {"thread": "Turnips", "thread_id": "7"}
        act.source.tell("“Turnips” is done.", kind="thread", about="done", **facts)

    tale.turn(
        line("It arrives.", kind="landfall", about="Dusk on day 7"),
        lambda act: tell_news(act.game, act.source, act.game.records.add(News(text="Eels."))),
        line("They are weighed.", delivered="Turnips", load="freight"),
        ending,
        line("It is snowing.", landing="yes"),
        line("A clerk waves.", landing="welcome"),
    )
    report = report_of(tale.file, dice=False)
    delivery = "**Delivered: Turnips.** They are weighed.\n"
    assert in_order(report, "reaches Dusk", "It is snowing. A clerk waves.", delivery, "Eels")


def test_the_last_days_encounter_at_sea_is_told_before_the_arrival(tale):
    tale.turn(
        line("The crew comes to Dusk.", kind="discovery", place="Dusk"),
        line("It arrives.", kind="landfall", about="Dusk on day 7", place="Dusk"),
        row("aether.encounter", "A whale"),
        line("It blows."),
        line("It is snowing.", landing="yes"),
    )
    report = report_of(tale.file, dice=False)
    assert in_order(report, "It blows.", "comes to Dusk", "It is snowing.")
    assert "reaches Dusk" not in report


@pytest.mark.parametrize(
    ("interruption", "told"),
    [
        (line("A kite is bought."), ("It is shut.", "It opens.", "A kite", "Supper.")),
        (line("Locked? No.", answer="No"), ("It is shut.", "Locked?", "It opens.", "Supper.")),
    ],
)
def test_only_what_plays_a_scene_out_is_told_in_the_middle_of_it(tale, interruption, told):
    tale.turn(tale.scene("The door", "It is shut."))
    rest = (line("It opens."), row("town.event", "Evening"), line("Supper."))
    for title, resumes, events in (("Aside", "", [interruption]), ("On", "Turn 1", rest)):
        with open_campaign(tale.file) as opened, opened.acting() as act:
            act.set_title(title, "play")
            act.facts = EntryFacts(resumes=resumes)
            for event in events:
                event(act)
    assert in_order(report_of(tale.file), *told)
    assert in_order(report_of(tale.file, dice=False), *told)


def test_what_the_crew_cannot_do_stands_apart_and_without_dice_is_told_once(tale):
    stuck = line("It cannot fly.", hindered="travel"), line("No work.", hindered="work")
    tale.turn(tale.scene("Spoils", "A diary."), *stuck, times=2)
    assert report_of(tale.file).count("A diary.\n\nIt cannot fly.\n\nNo work.") == 2
    short = report_of(tale.file, dice=False)
    assert short.count("It cannot fly.") == 1 and "No work" not in short


@pytest.mark.parametrize(
    ("face", "in_hand", "told"),
    [
        (2, 5, "Toll: pay 2 credits.\n"),
        (1, 5, "Toll: pay 1 credit.\n"),
        (3, 1, "Toll: pay 3 credits.** The crew has only 1 credit to pay with."),
    ],
)
def test_a_pasted_row_says_what_was_paid(tale, tmp_path, face, in_hand, told):
    (tmp_path / "tolls.txt").write_text("1-5 Toll: pay 1d3 credits\n6 Nothing happens\n")
    commands.farlane("rules", tale.file, "table", tmp_path / "tolls.txt", "--as", "own.tolls")
    tale.campaign.pay(tale.campaign.status().credits - in_hand, "Rent")
    commands.farlane("roll", "own.tolls", "--into", tale.file, "--apply", "--dice", f"1,{face}")
    report = report_of(tale.file, dice=False)
    assert told in report and "1d3" not in report


def test_without_dice_a_payment_that_the_user_made_is_told(tale):
    tale.campaign.earn(40, "An inheritance")
    assert "\nAn inheritance (+40 credits).\n" in report_of(tale.file, dice=False)
    tale.campaign.cut(tale.key("An inheritance (+40 credits)."))
    assert "inheritance" not in report_of(tale.file)


def test_a_journal_from_format_1_has_its_jobs_and_no_bookkeeping(tmp_path):
    file = tmp_path / "void.farlane"
    file.write_bytes(lzma.decompress((FIXTURES / "format-1/void.farlane.xz").read_bytes()))
    report = report_of(file, dice=False)
    assert "**A job: Repossess a yacht.** Kiran Mbatha has missed nine payments" in report
    assert "Into the stash: Tin of real coffee." in report and "for 1 turn." not in report


def test_an_answer_on_real_dice_keeps_its_heading(tale):
    tale.turn()
    tale.campaign.set("dice", by_hand="crew")
    tale.campaign.ask("Is it locked?")
    commands.farlane("play", tale.file, "--dice", "20")
    assert re.search(r"The oracle\W+Is it locked\?", report_of(tale.file, dice=False))
