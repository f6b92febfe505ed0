"""The campaign as a folder of linked Markdown pages, which Obsidian opens as a vault."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain

from farlane.campaign.journal import Entry
from farlane.draw.export import render
from farlane.formats.markdown import bullets, section, table
from farlane.formats.material import Export, Material
from farlane.formats.vault_pages import company
from farlane.formats.vault_pages.blocks import own, page
from farlane.formats.vault_pages.journal import turn_page
from farlane.formats.vault_pages.links import Links, key_of
from farlane.formats.vault_pages.places import Gazetteer
from farlane.formats.vault_pages.tables import table_page
from farlane.wording import capitalised
from farlane.world.crew import Member

_FIXED = {"index": "Index", "ledger": "Ledger", "rivals": "Rivals and rumours"}


def markdown_vault(material: Material) -> Export:
    vault = _Vault(material)
    files = {vault.links.path(key): data for key, data in vault.files()}
    return Export(files, tuple(_left_out(material)))


class _Vault:
    def __init__(self, material: Material) -> None:
        self._material, self._game = material, material.game
        self.links = Links()
        self._gazetteer = Gazetteer(self._game, self.links)
        self._places = sorted(self._gazetteer.places.values(), key=lambda place: place.id)
        self._crew = self._game.records.all(Member)
        self._tables = [t for t in self._game.book.tables.values() if t.standing == "house"]
        self._turns: dict[int, list[Entry]] = {}
        self._pictures: dict[str, tuple[str, bytes]] = {}
        for entry in material.story():
            self._turns.setdefault(entry.turn, []).append(entry)
            found = ((prose.picture, material.picture(prose.picture)) for prose in entry.prose)
            self._pictures |= {key: picture for key, picture in found if picture}
        self._name_files()

    def _name_files(self) -> None:
        add = self.links.add
        for key, title in _FIXED.items():
            add(key, title)
        add("chart", "Chart", suffix=".svg")
        for turn in self._turns:
            add(("turn", turn), f"Turn {turn}" if turn else "The beginning", "Journal")
        for number, (key, (media_type, _)) in enumerate(self._pictures.items(), 1):
            add(
                ("picture", key), f"Picture {number}", "Pictures", media_type.replace("image/", ".")
            )
        for place in self._places:
            add(key_of(place), place.name, "Places")
        for faction in self._gazetteer.factions:
            add(key_of(faction), faction.name, "Factions")
        for member in self._crew:
            add(key_of(member), member.name, "Crew")
        add("ship", self._game.ship.name, "Crew")
        for each in self._tables:
            add(("table", each.name), each.title, "Tables")

    def files(self) -> Iterator[tuple[Hashable, bytes]]:
        material, game, links, gazetteer = self._material, self._game, self.links, self._gazetteer
        yield "index", self._index()
        backdrop = material.picture(game.chart.backdrop)
        yield "chart", render(game, "svg", overlay=material.overlay, backdrop=backdrop)
        for done, place in enumerate(self._places):
            material.progress(done, len(self._places))
            yield key_of(place), gazetteer.place_page(place)
        yield from ((key_of(each), gazetteer.faction_page(each)) for each in gazetteer.factions)
        yield from ((key_of(m), company.member_page(m, links.to("ship"))) for m in self._crew)
        crew = [links.to(key_of(member)) for member in self._crew]
        yield "ship", company.ship_page(game, gazetteer.name_at(game.position.spot), crew)
        yield "ledger", company.ledger_page(game)
        yield "rivals", company.rivals_page(game)
        for turn, entries in self._turns.items():
            yield ("turn", turn), turn_page(entries, links, gazetteer, material.wishes.dice)
        yield from ((("picture", key), data) for key, (_, data) in self._pictures.items())
        for each in self._tables:
            key = ("table", each.name)
            yield key, table_page(each, game.book.tables, links.path(key))

    def _index(self) -> bytes:
        game, links, clock = self._game, self.links, self._game.clock
        where = self._gazetteer.name_at(game.position.spot, top=True)
        audience = "players" if self._material.wishes.players else "referee"
        return page(
            game.chart.name,
            {"type": "campaign", "for": audience, "day": clock.day, "turn": clock.turn},
            f"Day {clock.day:,}, turn {clock.turn:,}. {links.to('ship', top=True)} is at {where}.",
            f"!{links.to('chart', top=True)}",
            section("Crew", self._listed(chain(map(key_of, self._crew), ["ledger", "rivals"]))),
            section("Journal", self._listed(("turn", turn) for turn in self._turns)),
            section("Factions", self._listed(map(key_of, self._gazetteer.factions))),
            section("Tables", self._listed(("table", each.name) for each in self._tables)),
            own(game.chart),
            section("Places", self._place_table()),
        )

    def _listed(self, keys: Iterable[Hashable]) -> str:
        return bullets(self.links.to(key, top=True) for key in keys)

    def _place_table(self) -> str:
        chart = self._game.chart
        rows = (
            [
                self.links.to(key_of(place), top=True),
                *[chart.label(place.spot) or ""] * chart.hexed,
                capitalised(place.kind) + ", hidden" * place.hidden,
                self._gazetteer.owner_of(place, top=True),
            ]
            for place in sorted(self._places, key=lambda place: place.name.casefold())
        )
        return table(["Place", *["Hex"] * chart.hexed, "Kind", "Faction"], rows)


def _left_out(material: Material) -> Iterator[str]:
    yield "The vault has no undo history, rules or fight in progress, and cannot be loaded back."
    if material.wishes.players:
        yield "The players' vault has no secrets or tables."
    else:
        yield "Only your own tables are in it, with their effects as words for you to apply."
