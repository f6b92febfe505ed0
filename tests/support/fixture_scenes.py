"""What is played in the campaigns that ``tools/make_fixtures.py`` saves.

A scene names the tags and kinds that it is there to save. If the dice go another way it is undone
and played again, so a change to the rules seldom needs a change here.
"""

from PIL import Image

from farlane.campaign.actions import questions, seats, turns
from farlane.campaign.agenda import Agenda
from farlane.campaign.file import open_campaign
from farlane.errors import Refusal
from farlane.planner.routes import Planner, RouteRequest
from farlane.rules.engine.procedures import procedures
from farlane.rules.pirates.visits import system_here
from farlane.rules.trade.markets import prices_here
from farlane.world.chart import Place
from farlane.world.hexes import distance
from farlane.world.sea import Sailing, SeaHex
from farlane.world.threads import Thread
from farlane.worldgen.place_tags import place_tags
from support import released
from support.commands import document, farlane
from support.played import MIGRATED, REDONE_CREDITS, saved_in
from support.stored_shape import FIXTURES
from support.wandering import Wanderer

_SEED = 5
_TRIES = 20


class Referee:
    def __init__(self, file, campaign):
        self.file, self.campaign = file, campaign

    def look(self, at):
        with self.campaign.reading() as game:
            return at(game)

    def start(self, command, *words):
        farlane(command, self.file, *words)

    def do(self, command, *words, choosing=()):
        self.start(command, *words)
        self.finish(choosing)

    def finish(self, choosing=()):
        """Answer one question at a time, with an option whose key is in ``choosing`` if any is."""
        while question := self.look(lambda game: game.the(Agenda).question):
            wanted = [option.key for option in question.options if option.key in choosing]
            with self.campaign.acting() as act:
                if wanted:
                    questions.choose(act, wanted[0])
                elif act.steps.frames[0].step.PACED:
                    questions.play_on(act, "round")
                else:
                    questions.roll(act)

    def play(self, scene):
        began = self.campaign.revision
        for _ in range(_TRIES):
            try:
                scene(self)
            except (AssertionError, Refusal) as refusal:  # the dice led where it cannot go on
                why = str(refusal)
            else:
                if not (missing := scene.saves - saved_in(self.file)):
                    return
                why = f"It did not save {', '.join(sorted(missing))}."
            self._undo_to(began)
        raise SystemExit(f"The scene {scene.__name__} failed {_TRIES} times. {why}")

    def _undo_to(self, revision):
        later = "SELECT 1 FROM actions WHERE id > ? AND NOT undone"
        while self.campaign.db.execute(later, (revision,)).fetchall():
            self.campaign.undo()

    def ports(self):
        """All but the one where the ship is."""
        here, places = self.look(lambda game: (game.here, game.records.all(Place)))
        return [place for place in places if place.civilised and place != here]

    def name_of(self, number):
        return self.look(lambda game: game.fit[number].name)


def saves(names):
    def mark(scene):
        scene.saves = set(names.split())
        return scene

    return mark


@saves("house_numbers house_table prose stub set_aside")
def moving_in(r):
    r.start("set", "play", "style=free")
    r.start("set", "dice", "by-hand=ship,crew,world,enemy", "ask-who=yes")
    with r.campaign.acting() as act:
        for key, procedure in procedures(act.game.book).items():
            if act.game.chart.kind in procedure.charts:
                turns.set_mode(act, key, "ask")
    r.start("rules", "tables", FIXTURES / "datasworn.json")
    r.start("earn", 900, "An inheritance")
    r.start("set", "ship", "base-hull=90", "hull=90", "field.Cat=Biscuit")
    picture = r.file.with_suffix(".png")
    Image.new("RGB", (12, 8), "teal").save(picture)
    r.start("add", "person", "Ida Voß", "role=surgeon")
    r.start("write", "We set out from *Łódź*, with [[Ida Voß]].", "--picture", picture)
    r.start("remove", "person", "Ida Voß")
    r.start("note", r.ports()[0].name, "Zzsecret: the harbourmaster is a spy", "--secret")
    r.start("add", "item", "Lamp", "field.Story=It was my aunt's")
    r.start("undo")
    r.start("add", "item", "Arc lamp")


@saves("oracle.ask oracle.prompt free-roll throw.sheet event.ruling event.attempt")
def rolling(r):
    r.do("ask", "Is it safe?")
    r.do("prompt")
    r.do("throw", "savvy", "--by", r.name_of(0))
    for what in ("4d6!kh3", "own.omens", "own.wager"):
        farlane("roll", what, "--into", r.file, *(["--apply"] if "." in what else []))
        r.finish()


@saves("market cargo prices shares consignment market.haggle disruption")
def trading(r):
    r.do("haggle")
    good = r.look(lambda game: next(q.good for q in prices_here(game).quotes if q.stock))
    r.do("cargo", "buy", good, 1)
    r.do("invest", 1)
    r.do("freight", "take", 1)
    r.do("shortage", r.ports()[0].name, good)


@saves("laid_up ship_sold fleet.waiting market.customs border.reception thread.rumour brief")
def a_homecoming(r):
    home = r.ports()[0]
    r.do("buy-ship", document("for-sale", r.file)[0]["name"], "--loan")
    r.do("add", "ship", "Spare Key", f"at={home.name}")
    r.do("add", "faction", "The Harbour League")
    r.do("add", "border", "The Harbour League", home.name)
    r.do("add", "rumour", "There is a wreck in the reeds", f"place={home.name}")
    tags = r.look(lambda game: ",".join(sorted(place_tags(game, home))))
    r.do("rules", "good", "Moon brandy", "price=9", f"banned_on={tags}")
    r.do("add", "cargo", "Moon brandy")
    r.do("travel", home.name)


@saves("turn.trip turn.chore turn.end trip.leg trip.roll-destination")
def a_turn(r):
    r.do("set", "play", "style=turns")
    r.do("add", "step", "Omens", "table=own.omens")
    r.do("set", "step", "Omens", "position=1")
    r.do("travel", "--roll")
    r.do("set", "play", "style=free")


@saves("turn.heal")
def a_week_in_bed(r):
    r.do("set", "member", r.name_of(0), "healing=1")
    r.do("wait", 7)


@saves("trip.regroup")
def a_mishap(r):
    r.do("rules", "set", "transit.blind_throw=2", "transit.route_throws=2,2,2")
    r.do("travel", r.ports()[0].name)
    r.do("rules", "reset", "transit.route_throws")


@saves("offer job.find job.choose job.do")
def a_job(r):
    r.do("move", r.ports()[0].name)
    r.do("work", choosing=["0"])


@saves("thread.scene thread.trial thread.choice thread.stage")
def a_story(r):
    def errand(game):
        return max(game.records.all(Thread), key=lambda thread: thread.plot == "own.errand")

    r.do("add", "thread", "An errand", "plot=own.errand", f"destination={r.ports()[0].name}")
    for _ in range(2):
        goal = r.look(lambda game: game.records.get(Place, errand(game).destination))
        r.do("move", goal.name)


@saves("debt debt.review debt.press money.days cargo.spoil countdown.tick thread.late")
def a_long_wait(r):
    r.do("borrow", 60, "--from", "Old Marrow")
    r.do("add", "countdown", "The tide", "steps=2", "every=30", "outcome=The tide comes in.")
    late = r.look(lambda game: game.clock.day + 5)
    r.do("add", "thread", "Medicine", f"destination={r.ports()[0].name}", f"deadline={late}")
    r.do("add", "component", "Cargo hold", "working=no")
    r.do("add", "cargo", "Grain", "quantity=2")
    r.do("wait", 120)


@saves("proposal news")
def a_faction_acts(r):
    r.do("add", "faction", "The Ferrymen", "aim=To own every quay")
    r.do("tick", "The Ferrymen", "--by", 12)


@saves("debt.end")
def paying_up(r):
    r.do("earn", 900, "A windfall")
    r.do("borrow", 5, "--from", "Young Marrow")
    r.do("play", "--settle", "The slate is wiped", "--effect=debt -9000", "--effect=days 7")


@saves("pirates.hail pirates.answer pirates.visit pirates.raid pirates.check")
def pirates(r):
    r.do("encounter", "--attitude", "extortion", choosing=["pay"])
    r.do("encounter", "--attitude", "friendly")
    r.start("encounter")
    r.do("play", "--stop")
    r.start("play", "--settle", "They were waiting", "--effect=raid")
    r.do("play", "--stop")
    r.do("orbit", r.look(lambda game: 2 if system_here(game).main_orbit == 1 else 1))


@saves("fight.move deck.boarding deck.report deck.settle deck.grudge fleet.prize")
def a_prize(r):
    r.start("fight", "--enemy", 60)
    r.start("set", "enemy", 1, "engines=no")
    r.finish(choosing=["0", "miniatures", "won", "away", "fell"])
    r.do("play", "--settle", "A good surgeon", "--effect=heal 20")


@saves("deck.step duel.step thread.reckoning")
def bloodshed(r):
    r.do("duel", r.name_of(-1))
    r.do("deck", "1 docker", "--ashore", choosing=["run"])
    r.do("deck", "2 boarders", "--pirates", choosing=["miniatures", "lost"])


@saves("crew.succession people.grieve")
def a_death(r):
    name = r.look(lambda game: next(member.name for member in game.living if member.tied_to))
    r.do("set", "member", name, "leader=yes")
    r.do("play", "--settle", "A fever", f"--effect={name}: die")


@saves("fight")
def in_mid_fight(r):
    r.start("fight", "--enemy", 20, "--enemy", 30, "--intent", "board")
    r.start("play", "--round")


@saves("turn.chore")
def in_mid_turn(r):
    r.start("turn")


@saves("deck-fight")
def in_mid_deck_fight(r):
    r.start("deck", "2 dockers", "--ashore")
    r.start("play", "--choose", "run")
    r.start("play", "--round")


@saves("")
def adrift(r):
    r.do("adrift")
    r.do("signal")


@saves("sea.sail sea.dawn sea.watch sea.dusk sea.heave-to sea.land")
def a_voyage(r):
    r.do("rules", "set", "sea.encounter_on=1")
    r.do("survey", "--reveal")
    here = r.look(lambda game: game.position.spot)
    r.do("travel", max(r.ports(), key=lambda port: distance(here, port.spot)).name)
    r.do("rules", "reset", "sea.encounter_on")
    for order in ("land", "rest"):
        r.do("set", "clock", f"day={r.look(lambda game: game.clock.day) + 1}")
        r.do(order)


@saves("wormhole_pair")
def a_wormhole(r):
    for place in (r.look(lambda game: game.here), r.ports()[0]):
        r.do("set", "place", place.name, "wormhole=yes")
    r.do("weather", "calm")
    r.do("wormhole")


def _open_water(game):
    spots = (each.spot for each in game.records.all(SeaHex))
    return next(game.chart.label(spot) for spot in spots if not game.place_at(spot))


@saves("sea.victual sea.drift sea.strain sea.stores sea.hunger")
def hard_weather(r):
    water = r.look(_open_water)
    r.do("move", water)
    r.do("weather", "storm")
    r.do("rest")
    r.do("move", water)
    r.do("wait", r.look(lambda game: game.the(Sailing).provisions) + 2)
    r.do("move", r.ports()[0].name)
    r.do("wait", 1)


@saves("")
def wandering(r):
    wanderer = Wanderer(r.campaign, r.campaign.revision)
    for _ in range(40):
        wanderer.act()
    r.finish()


@saves("cut chapter-title")
def editing_the_report(r):
    r.do("retitle", 1, "How it began")
    r.do("cut", document("chapters", r.file)[0]["scenes"][0]["key"])


@saves("notebook seat_proposal")
def from_a_seat(r):
    goal = r.ports()[0].spot
    with r.campaign.acting() as act:
        seats.write_in_notebook(seats.Seat(act, act.game.aboard[0]), 0, "Mind the [[ship]]")
    with r.campaign.acting() as act:
        plan = Planner(act.game, RouteRequest(start=act.game.position.spot, goal=goal)).best(
            "safest"
        )
        seats.propose_route(seats.Seat(act, act.game.aboard[0]), plan.path, plan.drive)


# The last scene of each leaves a question waiting.
_SCENES = {
    "void": [
        moving_in,
        trading,
        a_homecoming,
        pirates,
        a_mishap,
        a_prize,
        a_long_wait,
        paying_up,
        a_week_in_bed,
        a_faction_acts,
        in_mid_fight,
    ],
    "jump": [
        moving_in,
        rolling,
        from_a_seat,
        a_turn,
        a_job,
        a_story,
        editing_the_report,
        a_death,
        bloodshed,
        adrift,
        in_mid_turn,
    ],
    "aether": [moving_in, a_voyage, a_wormhole, hard_weather, wandering, in_mid_deck_fight],
}


def play(file, pack):
    """Make the campaign that ``file`` is named for."""
    if file.stem in MIGRATED:
        file.write_bytes(released.read(file.name))
        farlane("play", file, "--auto")
        scenes = [in_mid_turn]
    else:
        size, scenes = "6" if file.stem == "jump" else "5x5", _SCENES[file.stem]
        farlane("new", file, "--chart", file.stem, "--size", size, "--seed", _SEED, "--rules", pack)
    with open_campaign(file) as campaign:
        referee = Referee(file, campaign)
        for scene in scenes:
            referee.play(scene)
        referee.start("earn", REDONE_CREDITS, "To be redone")
        referee.start("undo")
        campaign.db.execute("VACUUM")  # scenes that were played again have left free pages
