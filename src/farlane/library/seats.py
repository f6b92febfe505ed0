"""Give and revoke the players' seats."""

from farlane.campaign.record_lookup import by_name
from farlane.campaign.seats import Seats
from farlane.errors import Refusal
from farlane.library.arguments import Names, as_list, checked_methods
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.world.crew import Member


class SeatListing(Result, frozen=True, kw_only=True):
    member: str
    link: str | None  # None until the campaign has been shared


class SeatsResult(Result, frozen=True, kw_only=True):
    shared: bool  # the links work now
    kept: bool  # they outlast sharing
    seats: list[SeatListing]


@checked_methods
class SeatCommands(CampaignBase):
    def seats(
        self, *, give: Names = (), revoke: Names = (), keep: bool | None = None
    ) -> SeatsResult:
        """List, give or revoke the players' seats. Giving one again changes its link.

        Seats are not in the campaign's file, so undo leaves them as they are.
        """
        with self._open() as file, file.reading() as game:
            seats, members = Seats(self._file, file.seed), game.records.all(Member)
            given = [by_name(game, Member, name) for name in as_list(give)]
            revoked = [by_name(game, Member, name) for name in as_list(revoke)]
        if unseated := [each for each in revoked if each.id not in seats.read().tokens]:
            raise Refusal(f"{unseated[0].name} has no seat to revoke.")
        if given and keep is False and not seats.shared:
            raise Refusal("The campaign is not being shared, so a seat that is not kept would end.")
        for member in revoked:
            seats.revoke(member.id)
        if given:
            seats.give((member.id for member in given), crew={member.id for member in members})
        if keep is not None:
            seats.keep(keep)
        seating = seats.read()
        listed = [
            SeatListing(member=member.name, link=seating.link(seating.tokens[member.id]) or None)
            for member in members
            if member.id in seating.tokens
        ]
        return SeatsResult(shared=seats.shared, kept=seating.kept, seats=listed)
