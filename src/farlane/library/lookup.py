"""Find the thing that a command's words name, such as ``place Regina`` or ``route A B``."""

from farlane.campaign.record_lookup import KINDS_BY_WORD, by_name
from farlane.errors import Refusal
from farlane.library import actions
from farlane.library.arguments import FilePath, as_path
from farlane.rules.engine.game import Game
from farlane.wording import listing, suggestion
from farlane.world.chart import Place, Route
from farlane.world.crew import Company, Member
from farlane.world.hexes import Spot
from farlane.world.records import Picture, Record


def kind_named(what: str, others: tuple[str, ...]) -> type[Record]:
    if what in KINDS_BY_WORD:
        return KINDS_BY_WORD[what]
    known = [*KINDS_BY_WORD, *others]
    hint = suggestion(what, known) or f" Use {listing(known, 'or')}."
    raise Refusal(f"“{what}” is not a kind of thing in a campaign.{hint}")


def need(names: list[str], number: int, what: str) -> list[str]:
    if len(names) != number:
        wanted = ["no name", "one name", "two places"][number]
        raise Refusal(f"“{what}” takes {wanted}, not {len(names)}. Quote a name that has spaces.")
    return names


def ends(game: Game, names: list[str]) -> tuple[Spot, Spot]:
    a, b = map(game.find_spot, need(names, 2, "route"))
    return a, b


def thing(game: Game, kind: type[Record], names: list[str]) -> Record:
    if kind is Company and names:  # "crew Ada" is one of its members
        kind = Member
    if kind.DECLARED.count == "one":
        need(names, 0, kind.KIND)
        return game.the(kind)
    if kind is Route:
        return actions.chart.route_joining(game, *ends(game, names))
    (name,) = need(names, 1, kind.KIND)
    if kind is Place:
        return game.find_place(name)
    return by_name(game, kind, f"#{name}" if name.isdecimal() and kind is not Member else name)


def picture_at(file: FilePath) -> Picture:
    from farlane.formats.pictures import read_picture
    from farlane.user_files import read_bytes

    path = as_path(file)
    return read_picture(read_bytes(path), path.name)
