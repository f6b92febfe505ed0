"""The ship and crew that set out, less every difference that the hazards cannot tell apart.

The fewer the differences, the fewer states there are to follow.
"""

from msgspec import Struct, structs

from farlane.dice.notation import dice
from farlane.odds.on_time.hazards import MONEY_VERBS, Hazards, effects_in, trials_in
from farlane.odds.on_time.sandbox import Fixtures, Hand, Wear, hand_of
from farlane.rulebook.counts_as import NOTHING
from farlane.rulebook.effects import read_score
from farlane.rulebook.skills import CHANGED
from farlane.rules.engine.game import Game
from farlane.rules.travel.drives import engineering
from farlane.wording import folded
from farlane.world.crew import Item, Member
from farlane.world.ship import Component

_UNFIT = Hand(dead=False, healing=1, technology=0)


class Setting(Struct, frozen=True, kw_only=True):
    hazards: Hazards
    wear: Wear
    fixtures: Fixtures
    engineer: int  # what the engineer's throw adds at the start
    effects: frozenset[str]  # all that can come up
    tried: frozenset[str]  # the skills that a row can call on
    counts_wounds: bool  # the hurt can get up again, or a condition asks how many they are
    counts_money: bool
    hull_only_falls: bool  # in a mishap, and nothing asks how much is left

    def heeds(self, effect: str) -> bool:
        verb, _, argument = effect.partition(" ")
        if verb == "break":
            vital = [part.role for part in self.wear.components if _is_vital(part)]
            return "break any" in self.effects or argument in vital
        if verb == "score":
            score = folded(read_score(argument)[0])
            # One of the campaign's own skills may go by more than one name.
            return score in ("technology", *self.tried) or (
                score not in CHANGED and bool(self.tried)
            )
        return self.counts_money or verb not in MONEY_VERBS

    def merged(self, wear: Wear) -> Wear:
        """The one wear that stands for all that are as good as this."""
        crew, parts = wear.crew, wear.components
        if not self.counts_wounds:
            crew = tuple(_UNFIT if hand.dead or hand.healing else hand for hand in crew)
        if not self.tried:
            crew = tuple(sorted(crew))
        if "mend" not in self.effects:  # which takes the first that is broken
            parts = tuple(sorted(parts, key=structs.astuple))
        return Wear(wear.hull, wear.drive_damage, parts, crew, wear.purse)


def setting_of(game: Game, hazards: Hazards, technology: int | None) -> Setting:
    """With ``technology``, every member is as good an engineer, so no one's hurt changes it."""
    rows, facts = hazards.rows_after("trip", "mishap"), hazards.facts
    effects = frozenset(effect for row in rows for effect in effects_in(row))
    tried = frozenset(folded(trial.skill) for row in rows for trial in trials_in(row))
    heals = any(effect.startswith(("heal", "hurt -")) for effect in effects)
    has_costs = any(choice.cost for row in rows for choice in row.choices)
    counts_money = has_costs or bool(facts & {"credits", "debt"})
    in_mishaps = [effect for row in hazards.rows_after("mishap") for effect in effects_in(row)]
    hull = [
        dice(effect.removeprefix("hull ")) for effect in in_mishaps if effect.startswith("hull")
    ]
    ship, company = game.ship, game.company
    members = game.aboard
    if not members and game.has_crew_sheets:
        members = [Member(name="", dead=True)]  # one who is not fit stands for the absent crew
    wear = Wear(
        ship.hull,
        ship.drive_damage,
        tuple(_unnamed(game, part) for part in ship.components),
        tuple(_hand(member, bool(tried), technology) for member in members),
        (company.credits, company.debt) if counts_money else (0, 0),
    )
    return Setting(
        hazards=hazards,
        wear=wear,
        fixtures=Fixtures(
            ship.base_hull,
            tuple(member.experience if tried else 0 for member in members),
            _tools(game, members) if tried else (),
        ),
        engineer=engineering(game) if technology is None else technology,
        effects=effects,
        tried=tried,
        counts_wounds=heals or "healing" in facts,
        counts_money=counts_money,
        hull_only_falls="hull" not in facts and all(each.high <= 0 for each in hull),
    )


def _hand(member: Member, tried: bool, technology: int | None) -> Hand:
    hand = hand_of(member) if tried else Hand(member.dead, member.healing, member.technology)
    return hand if technology is None else hand._replace(technology=max(0, technology))


def _tools(game: Game, members: list[Member]) -> tuple[Item, ...]:
    held = [(n, item) for n, member in enumerate(members, 1) for item in game.carried_by(member)]
    return tuple(
        Item(id=item.id, name=item.name, counts_as=item.counts_as, broken=item.broken, holder=n)
        for n, item in held
    )


def _unnamed(game: Game, part: Component) -> Component:
    """Only one that helps the engineer or the recharge still counts as anything."""
    listed = game.book.part_of(part)
    if listed and {"engineer", "recharge"} & {*listed.bonuses, *listed.lost}:
        return part
    return structs.replace(part, name="", counts_as=NOTHING)


def _is_vital(part: Component) -> bool:
    return part.role == "engines" or part.counts_as != NOTHING
