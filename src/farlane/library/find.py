"""Find anything, list what mentions a thing, and look through the tables."""

from farlane.campaign.record_lookup import KINDS_BY_WORD, by_name
from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.base import CampaignBase
from farlane.library.results import Result
from farlane.library.status import ActionResult
from farlane.wording import listing


class SearchResult(Result, frozen=True):
    kind: str
    name: str
    key: str
    detail: str  # a place's hex, a person's role, an entry's day, an action's command
    text: str  # the passage that fitted, if its name did not


class TableTitle(Result, frozen=True):
    name: str
    title: str
    group: str  # favourite, own, alone, part or elsewhere


@arguments.checked_methods
class FindCommands(CampaignBase):
    def find(self, words: str, *, players: bool = False, most: int = 20) -> list[SearchResult]:
        """Search everything, whatever the accents. It gives up to ``most`` of each kind."""
        from farlane.campaign.players_view import players_game
        from farlane.campaign.search.actions import ACTIONS
        from farlane.campaign.search.finding import find
        from farlane.campaign.search_words import Query

        with self._open() as file, file.reading() as game:
            seen = players_game(game) if players else game
            groups = find(file.db, seen, Query(words), _at_least_one(most))
        commands = {f"action.{each.key}": f"farlane {each.command}" for each in ACTIONS}
        return [
            SearchResult(hit.kind, hit.name, hit.key, commands.get(hit.key, hit.detail), hit.text)
            for hits in groups.values()
            for hit in hits
        ]

    def mentions(self, kind: str, name: str, *, most: int = 20) -> list[SearchResult]:
        """What mentions a place, person, faction, thread, member or item."""
        from farlane.campaign.search.mentions import mentions

        if kind not in KINDS_BY_WORD:
            raise Refusal(f"“{kind}” is not a kind of thing. Give {listing(KINDS_BY_WORD, 'or')}.")
        with self._open() as file, file.reading() as game:
            if kind == "place":
                name = f"#{game.find_place(name).id}"
            thing = by_name(game, KINDS_BY_WORD[kind], name)
            hits = mentions(file.db, game, thing, _at_least_one(most))
        return [SearchResult(hit.kind, hit.name, hit.key, hit.detail, hit.text) for hit in hits]

    def tables(self, words: str = "") -> list[TableTitle]:
        """The tables that are worth rolling alone or, with words, any whose title has them."""
        from farlane.campaign.search.tables import tables_to_offer
        from farlane.campaign.search_words import Query

        with self._open() as file, file.reading() as game:
            return [
                TableTitle(each.name, each.title, each.group)
                for each in tables_to_offer(file.db, game, Query(words))
            ]

    def favourite(self, what: str, *, remove: bool = False) -> ActionResult:
        """Give dice or a table a button under Roll dice."""
        return self._do(lambda act: actions.journal.set_favourite(act, what, not remove))


def _at_least_one(most: int) -> int:
    if not 1 <= most <= 10**9:
        raise Refusal(f"Ask for at least one result of each kind, and under a billion, not {most}.")
    return most
