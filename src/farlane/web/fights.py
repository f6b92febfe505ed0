"""The fight that takes the chart's place while it lasts, and starting or overruling one."""

from typing import NamedTuple

from farlane.campaign.actions import fights
from farlane.campaign.fields import read_number
from farlane.campaign.file import Act
from farlane.draw.deck import draw_deck
from farlane.rules.engine.game import Game
from farlane.rules.melee.in_play import deck_in_play, duel_in_play
from farlane.rules.melee.records import DeckFight, Duel
from farlane.rules.ship_fight.campaign_state import Readiness, readiness
from farlane.rules.ship_fight.state import hits_in
from farlane.web import foes
from farlane.web.forms import Form, Handler
from farlane.world.pirates import Encounter, Fight, Vessel


class FightView(NamedTuple):
    encounter: Encounter | None
    fight: Fight | None
    ready: Readiness
    enemies: list[tuple[Vessel, int]]  # each with the hits that it has when whole
    duel: Duel | None
    deck: DeckFight | None
    plan: str


def fight_view(game: Game) -> FightView | None:
    met, fight = game.records.get(Encounter), game.records.get(Fight)
    duel, deck = duel_in_play(game), deck_in_play(game)
    if not (met or fight or duel or deck):
        return None
    ships = fight.enemies if fight else met.fleet if met else ()
    enemies = [(ship, max(ship.hits, hits_in(ship.base_hull, game.book.fight))) for ship in ships]
    plan = draw_deck(deck, sailing=game.chart.kind == "aether") if deck else ""
    return FightView(met, fight, readiness(game), enemies, duel, deck, plan)


def _ship_fight(act: Act, form: Form) -> None:
    typed = [form.text("hulls"), *form.typed("hulls.").values()]
    hulls = [read_number(hull, "An enemy's Hull") for hull in typed if hull.strip()]
    damage = form.number("damage", act.game.book.pirates.gun_damage)
    terms = {name: form.flag(name) for name in ("aimed", "surprised")}
    fights.ship_fight(
        act, hulls, form.text("faction"), damage=damage, intent=form.text("intent"), **terms
    )


def _duel(act: Act, form: Form) -> None:
    first, second = (foes.duellist_in(form, side, act.game.book) for side in ("first", "second"))
    fights.duel(act, first, second, form.flag("earnest"))


def _deck_fight(act: Act, form: Form) -> None:
    terms = {
        name: form.flag(name) for name in ("ashore", "attacking", "pirates", "brawl", "outdoors")
    }
    fights.deck_fight(act, foes.groups_in(form, act.game.book), form.text("title"), **terms)


ACTIONS: dict[str, Handler] = {
    "encounter": lambda act, form: fights.encounter(act, form.text("attitude")),
    "ship-fight": _ship_fight,
    "duel": _duel,
    "deck-fight": _deck_fight,
    "enemy": lambda act, form: fights.edit_enemy(act, form.number("number"), form.typed()),
    "fighter": lambda act, form: fights.edit_fighter(act, form.number("number"), form.typed()),
}
