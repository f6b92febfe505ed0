"""Make and open campaigns."""

from pathlib import Path
from typing import TYPE_CHECKING, Self

from farlane.campaign.database import open_database
from farlane.errors import Refusal
from farlane.library.arguments import FilePath, RulesSource, as_path, as_rulebook, checked
from farlane.library.briefs import BriefCommands
from farlane.library.chart import ChartCommands
from farlane.library.crew import CrewCommands
from farlane.library.exports import ExportCommands
from farlane.library.factions import FactionCommands
from farlane.library.fights import FightCommands
from farlane.library.files import FileCommands
from farlane.library.find import FindCommands
from farlane.library.fleet import FleetCommands
from farlane.library.freight import FreightCommands
from farlane.library.journal import JournalCommands
from farlane.library.money import MoneyCommands
from farlane.library.odds import OddsCommands
from farlane.library.oracle import OracleCommands
from farlane.library.questions import QuestionCommands
from farlane.library.records import RecordCommands
from farlane.library.report import ReportCommands
from farlane.library.results import extended
from farlane.library.route_sales import RouteSaleCommands
from farlane.library.sea import SeaCommands
from farlane.library.seats import SeatCommands
from farlane.library.ship import ShipCommands
from farlane.library.status import Status, status_of
from farlane.library.story import StoryCommands
from farlane.library.systems import SystemCommands
from farlane.library.tonight import TonightCommands
from farlane.library.trade import TradeCommands
from farlane.library.travel import TravelCommands
from farlane.library.turns import TurnCommands
from farlane.rulebook.book import Rulebook
from farlane.world.chart import ChartKind, Faction, Place
from farlane.world.draft import Draft, Progress, no_progress

if TYPE_CHECKING:
    from farlane.library.house_rules import RuleCommands


class NewStatus(Status, frozen=True, kw_only=True):
    file: Path
    seed: str
    places: int
    report: list[str]  # what was made of a chart that was brought
    unnamed_factions: list[str]  # those that its file gave only a code


class Campaign(
    BriefCommands,
    ChartCommands,
    CrewCommands,
    FactionCommands,
    FightCommands,
    ExportCommands,
    FileCommands,
    FindCommands,
    FleetCommands,
    FreightCommands,
    JournalCommands,
    MoneyCommands,
    OddsCommands,
    OracleCommands,
    QuestionCommands,
    RecordCommands,
    ReportCommands,
    RouteSaleCommands,
    SeaCommands,
    SeatCommands,
    ShipCommands,
    StoryCommands,
    SystemCommands,
    TonightCommands,
    TradeCommands,
    TravelCommands,
    TurnCommands,
):
    """A campaign's file, with a method for each command. Get one from ``new`` or ``open``."""

    created: NewStatus | None = None  # as ``new`` left it

    @property
    def rules(self) -> "RuleCommands":
        """``rules()`` lists them. The other ``rules`` commands are its methods."""
        from farlane.library.house_rules import RuleCommands

        return RuleCommands(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Campaign {self.path}>"


@checked
def open(file: FilePath, *, progress: Progress = no_progress) -> Campaign:
    """Open a campaign. Long work calls ``progress(done, total)`` as it goes."""
    path = as_path(file)
    with open_database(path, path.name):
        return Campaign(path, progress)


@checked
def new(
    file: FilePath,
    *,
    chart: ChartKind | None = None,
    size: int | str = "",
    seed: int | str = "",
    from_: FilePath | Draft | None = None,
    start: str = "",
    name: str = "",
    blank: bool = False,
    as_explored: bool = False,
    vessel: str = "",
    open_seas: bool = False,
    no_crew: bool = False,
    rules: RulesSource | Rulebook = None,
    progress: Progress = no_progress,
) -> Campaign:
    """Make a campaign, on a rolled chart or one from a file. No file is ever overwritten."""
    from farlane.campaign import json_export
    from farlane.campaign.create import NewCampaign, create_campaign
    from farlane.formats.charts import read_chart_file

    path, size, seed = as_path(file), str(size), str(seed)
    source = from_ if from_ is None or isinstance(from_, Draft) else as_path(from_)
    if source and (blank or size):
        raise Refusal("--from brings its own chart, so it cannot go with --blank or --size.")
    if isinstance(source, Path) and json_export.is_json_export(_first_bytes(source)):
        if chart or seed or start or name or rules or no_crew or as_explored:
            raise Refusal(
                "A campaign's export comes back just as it was, so it takes no other options."
            )
        json_export.restore(source.read_bytes(), path)
        return _created(Campaign(path, progress), [])
    draft = read_chart_file(source) if isinstance(source, Path) else source
    if draft and chart not in (None, draft.chart.kind):
        kind = draft.chart.kind
        raise Refusal(f"{source} is a chart of the kind “{kind}”. Drop --chart {chart}.")
    wanted = NewCampaign(
        book=rules if isinstance(rules, Rulebook) else as_rulebook(rules),
        kind=chart or "void",
        size=size,
        seed=seed,
        name=name,
        draft=draft,
        blank=blank,
        as_explored=as_explored,
        vessel=vessel,
        open_seas=open_seas,
        start=start,
        crew=not no_crew,
    )
    create_campaign(path, wanted, progress)
    return _created(Campaign(path, progress), draft.report if draft else [])


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(4096)


def _created(campaign: Campaign, report: list[str]) -> Campaign:
    from farlane.formats.traveller.metadata import lacks_a_name

    with campaign._open() as file, file.reading() as game:
        facts = {"file": campaign.path, "seed": file.seed, "places": len(game.records.names(Place))}
        unnamed = filter(lacks_a_name, game.records.all(Faction))
        facts["unnamed_factions"] = sorted(faction.name for faction in unnamed)
        campaign.created = extended(status_of(file, game), NewStatus, **facts, report=report)
    return campaign
