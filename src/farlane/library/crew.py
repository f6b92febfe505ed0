"""The crew: its sheets, throws, experience and stash."""

from typing import Annotated, Any, Literal

from farlane.campaign.record_lookup import by_name
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import DiceFaces, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.library.status import ActionResult, ThrowChance, throw_chances
from farlane.publish.sheets import (
    CompanyList,
    MemberSheet,
    ShipSheet,
    company_lists,
    laid_up_sheets,
    member_sheets,
)
from farlane.rules.crew.throws import throwers_for
from farlane.rules.engine.game import Game
from farlane.wording import suggestion
from farlane.world.cargo import Cargo
from farlane.world.crew import Item, Member
from farlane.world.ship import LaidUpShip, Ship


class CrewDetail(Result, frozen=True, kw_only=True):
    """It also has each declared list of records, such as ``stash``, ``rivals`` and ``rumours``."""

    members: list[Member]
    carried: list[Item]  # each by its ``holder``
    ship: Ship
    laid_up: list[LaidUpShip]
    cargo: list[Cargo]  # each by its ``ship``, which is 0 for the one under way
    story_points: int
    member_sheets: list[MemberSheet]
    ship_sheet: ShipSheet
    laid_up_sheets: list[ShipSheet]
    lists: dict[str, CompanyList]

    def __getattr__(self, name: str) -> list[Any]:
        if name == "lists" or name not in self.lists:
            raise AttributeError(name)
        return [row.record for row in self.lists[name].rows]

    def _json_keys(self) -> list[str]:
        return ["members", "carried", *self.lists, "ship", "laid_up", "cargo", "story_points"]


class SheetThrow(ActionResult, frozen=True, kw_only=True):
    total: int | None = None  # None while the throw waits for real dice
    passed: bool | None = None


@checked_methods
class CrewCommands(CampaignBase):
    def crew(self) -> CrewDetail:
        """The crew, the ship, the stash, rivals and rumours."""
        with self._reading() as game:
            return CrewDetail(
                members=game.sheets_of(game.records.all(Member)),
                carried=[item for item in game.records.all(Item) if item.holder],
                ship=game.ship,
                story_points=game.company.story_points,
                member_sheets=member_sheets(game),
                ship_sheet=ShipSheet(game),
                laid_up=game.records.all(LaidUpShip),
                laid_up_sheets=laid_up_sheets(game),
                cargo=game.records.all(Cargo),
                lists={each.listing.heading.lower(): each for each in company_lists(game)},
            )

    def throw(
        self,
        score: str,
        *,
        by: str = "",
        modifier: int = 0,
        target: int | None = None,
        secret: bool = False,
        dice: DiceFaces = None,
    ) -> SheetThrow:
        """Throw a score or a skill. The best at it throws, unless you say who."""
        with self._acting(dice=dice) as act:
            attempt = actions.skills.attempt_for(act.game, score, modifier, target)
            member = by_name(act.game, Member, by) if by else None
            actions.skills.throw(act, attempt, member, secret)
            needed = attempt.needs(act.game)
        lines = act.entry.lines if act.entry else ()
        roll = next((line.roll for line in lines if line.roll), None)
        found = {"total": roll.total, "passed": roll.total >= needed} if roll else {}
        return extended(self._result_of(act), SheetThrow, **found)

    def chances(
        self, score: str, *, modifier: int = 0, target: int | None = None
    ) -> list[ThrowChance]:
        """Each fit member's chance with a score or a skill. Nothing is thrown."""
        with self._reading() as game:
            attempt = actions.skills.attempt_for(game, score, modifier, target)
            return throw_chances(throwers_for(game, [attempt]))

    def advance(self, member: str, score: str) -> ActionResult:
        """Spend a member's experience to raise a score by 1."""
        return self._do(
            lambda act: actions.crew.advance(act, by_name(act.game, Member, member), score)
        )

    def anew(self) -> ActionResult:
        """Start again on the same chart, with a new crew and ship."""
        return self._do(actions.crew.start_anew)

    def stash(
        self,
        verb: Literal["buy", "sell", "give", "stow"],
        item: str,
        member: str | None = None,
        *,
        quantity: Annotated[int, range(1, 10_000)] = 1,
    ) -> ActionResult:
        """Buy or sell an item, give it to a member, or stow one of theirs."""
        with self._acting() as act:
            game, items = act.game, actions.items
            if verb == "buy":
                items.buy(act, item, quantity)
            elif verb == "sell":
                items.sell(act, _item_named(game, item), quantity)
            elif member is None:
                raise Refusal(f"Name the member too: farlane stash FILE {verb} ITEM MEMBER.")
            elif verb == "give":
                items.hand_out(
                    act, _item_named(game, item), by_name(game, Member, member), quantity
                )
            else:
                items.stow(act, _carried(game, by_name(game, Member, member), item), quantity)
        return self._result_of(act)


def _item_named(game: Game, name: str) -> Item:
    """One in the stash is meant before one that is carried."""
    return by_name(game, Item, name, sorted(game.records.all(Item), key=lambda i: bool(i.holder)))


def _carried(game: Game, member: Member, name: str) -> Item:
    carried = game.carried_by(member)
    try:
        return by_name(game, Item, name, carried)
    except Refusal:
        near = suggestion(name, (game.in_words(item.name) for item in carried))
        raise Refusal(f"{member.name} carries no “{name}”.{near}") from None
