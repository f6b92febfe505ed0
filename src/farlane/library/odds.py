"""Odds: of a study under any rules, of a voyage on a chart, and of the question that is waiting."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from farlane.errors import Refusal
from farlane.library import actions, arguments
from farlane.library.arguments import RulesSource, Value
from farlane.library.base import CampaignBase
from farlane.library.results import Result, extended
from farlane.odds.fortunes import Spread
from farlane.odds.result import Odds
from farlane.wording import count, listing
from farlane.world.draft import Progress, no_progress

if TYPE_CHECKING:
    from farlane.odds.sea import Forecast
    from farlane.odds.studies import StudyResult, Values

_TYPES = {"number": int, "numbers": int | Sequence[int], "text": str, "switch": bool}


class Chances(Odds, Result, frozen=True, kw_only=True):
    def _left_out(self) -> Iterable[str]:
        unset = (name for name in ("note", "tails") if not getattr(self, name))
        return *super()._left_out(), *(("margin", "trials") if self.exact else ()), *unset


class OddsReport(Chances, frozen=True, kw_only=True):
    """The outcomes are under the caller's rules, at the first value of any sweep."""

    NOT_IN_JSON: ClassVar[tuple[str, ...]] = ("runs",)
    IN_JSON_IF_SET = (
        "hull_left",
        "rounds",
        "day_of_arrival",
        "net_worth",
        "value",
        "sweep",
        "standard",
    )
    hull_left: Chances | None = None
    rounds: Chances | None = None
    day_of_arrival: Chances | None = None
    net_worth: tuple[Spread, ...] | None = None  # by turn, from the start
    value: int | None = None  # of the number that is swept
    sweep: "list[OddsReport] | None" = None
    standard: "OddsReport | None" = None
    runs: "Sequence[StudyResult]" = ()


class VoyageOdds(OddsReport, frozen=True, kw_only=True):
    """The outcomes are the days of arrival."""

    NOT_IN_JSON = ("runs", "title", "forecast")
    storm: float
    days: int | None
    title: str
    forecast: "Forecast"


@arguments.checked
def odds_of(
    study: str,
    of: str | None = None,
    /,
    *,
    rules: RulesSource = None,
    try_: Mapping[str, Value] | None = None,
    compare: bool = False,
    sweep: str = "",
    progress: Progress = no_progress,
    each: Callable[[Any], None] | None = None,
    **inputs: Any,
) -> OddsReport:
    """As ``farlane odds``: ``odds_of("dice", "2d6")``, ``odds_of("fight", hull=25, enemy=20)``.

    ``each`` is given every ``StudyResult`` of a sweep as soon as it is known.
    """
    from farlane.library.studies import StudyRequest, study_runs
    from farlane.odds.sea import open_water_forecast
    from farlane.odds.studies import read_sweep

    values = _study_values(study, of, inputs)
    if study == "voyage" and not (compare or sweep):
        forecast = open_water_forecast(arguments.as_rulebook(rules, try_), **values)
        return _voyage_odds(count(values["hexes"], "hex", "hexes"), forecast)
    request = StudyRequest(
        study,
        values,
        rules,
        tried=try_ or {},
        compare="standard" if compare else "nothing",
        sweep=read_sweep(sweep) if sweep else None,
    )
    runs = []
    for run in study_runs(request, progress):
        runs.append(run)
        if each:
            each(run)
    *standard, ours = (_swept(list(same)) for _, same in groupby(runs, lambda run: run.rules))
    return extended(ours, OddsReport, standard=next(iter(standard), None), runs=runs)


def _study_values(study: str, of: str | None, given: dict[str, Any]) -> "Values":
    from farlane.library.studies import STUDIES

    arguments.check_type("study", study, Literal[tuple(STUDIES)])
    inputs = {each.name: each for each in STUDIES[study].terms}
    if of is not None:
        given = {next((name for name in inputs if inputs[name].positional), of): of} | given
    if unknown := [name for name in given if name not in inputs]:
        raise Refusal(f"The odds of {study} take {listing(inputs)}, and no “{unknown[0]}”.")
    values = {}
    for name, each in inputs.items():
        value = given.get(name, each.default)
        if value is None:
            raise Refusal(f"The odds of {study} need “{name}”: {each.title}.")
        arguments.check_type(name, value, _TYPES.get(each.shape) or Literal[each.choices])
        values[name] = arguments.as_list(value) if each.shape == "numbers" else value
    return values


def _swept(runs: "list[StudyResult]") -> OddsReport:
    def report(run: "StudyResult", **more: Any) -> OddsReport:
        (_, outcomes), *others = run.plots.items()
        plots = {t.lower().replace(" ", "_"): extended(o, Chances) for t, o in others}
        return extended(outcomes, OddsReport, **plots, **more)

    sweep = [report(run, value=run.value) for run in runs if run.value is not None]
    return report(runs[0], sweep=sweep or None)


def _voyage_odds(title: str, forecast: "Forecast") -> VoyageOdds:
    facts = {"storm": forecast.storm, "days": forecast.day_by(0.5)}
    return extended(forecast.arrival, VoyageOdds, **facts, title=title, forecast=forecast)


@arguments.checked_methods
class OddsCommands(CampaignBase):
    def odds(self, study: str, of: str | None = None, /, **flags: Any) -> OddsReport:
        """As ``farlane.odds_of``, under this campaign's rules."""
        return odds_of(study, of, **{"rules": self._file, "progress": self._progress, **flags})

    def odds_now(self) -> dict[str, Chances]:
        """What each option of the waiting question does to the crew's chances."""
        from farlane.campaign.advice import advice_on

        return {key: extended(o, Chances) for key, o in advice_on(self._file, exact=True).items()}

    def hints(self) -> dict[str, str]:
        """A quick estimate of ``odds_now`` in words, unless the table has turned the odds off."""
        from farlane.campaign.advice import advisor, chances_in_time, in_brief

        with self._reading() as game:
            if advice := advisor(game):
                return {key: in_brief(odds) for key, odds in advice.estimate().items()}
            return chances_in_time(game)

    def odds_voyage(
        self, to: str, *, from_: str = "", vessel: str = "", through_storms: bool = False
    ) -> VoyageOdds:
        """The day of arrival by the safest course on this campaign's sea."""
        from farlane.planner.routes import RouteRequest
        from farlane.planner.sea import CoursePlanner
        from farlane.rules.sea.vessels import spaceworthy

        with self._reading() as game:
            actions.sea.at_sea(game)
            start = game.find_spot(from_) if from_ else game.position.spot
            request = RouteRequest(start=start, goal=game.find_spot(to))
            planner = CoursePlanner(game, request, vessel and spaceworthy(vessel, game.book.sea))
            forecast = planner.forecast(planner.best(safest=True), through_storms)
            first = game.name_found(from_) if from_ else game.name_at(start)
            return _voyage_odds(f"{first} to {game.name_found(to)}", forecast)
