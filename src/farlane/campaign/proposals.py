"""What the players have proposed, and dropping each proposal when its moment has passed."""

from collections.abc import Container
from typing import NamedTuple

from farlane import references
from farlane.campaign.agenda import Agenda
from farlane.dice.questions import Question
from farlane.rules.engine.game import Game
from farlane.wording import count, listing
from farlane.world.chart import Place, is_charted
from farlane.world.crew import Member
from farlane.world.hexes import Spot
from farlane.world.seats import SeatProposal


class ProposalLine(NamedTuple):
    proposal: SeatProposal
    member: Member
    words: str  # the option, or where the route goes
    reveals: list[str]  # the hidden places on the route


def proposal_lines(game: Game) -> list[ProposalLine]:
    """For the referee, oldest first."""
    lines = []
    for proposal in game.records.all(SeatProposal):
        member, words = game.records.get(Member, proposal.member), words_of(game, proposal)
        if member and words:
            places = (place for spot in proposal.path[1:] for place in game.places_at(spot))
            hidden = [place.name for place in places if place.hidden]
            lines.append(ProposalLine(proposal, member, words, hidden))
    return lines


def words_of(game: Game, proposal: SeatProposal) -> str:
    if not proposal.path:
        question = game.the(Agenda).question
        options = question.options if question else ()
        return next((each.label for each in options if each.key == proposal.option), "")
    stops, name = proposal.path[1:-1], name_of_goal(game, proposal)
    if game.chart.kind == "aether":
        return f"A course to {name}, of {count(len(stops) + 1, 'hex', 'hexes')}"
    by_way_of = f", by way of {listing(map(game.name_at, stops))}" if stops else ""
    return f"A route to {name}{by_way_of}"


def name_of_goal(game: Game, route: SeatProposal) -> str:
    """Of the place that was meant, where the last hex has several."""
    meant = next((p for p in game.places_at(route.path[-1]) if p.id == route.place), None)
    return game.name_of(meant) if meant else game.name_at(route.path[-1])


def drop_lapsed(
    game: Game, asked: Question | None, standing: Container[SeatProposal], answered: bool
) -> None:
    """``asked`` and ``standing`` are the question and the proposals from before this action."""
    for proposal in game.records.all(SeatProposal):
        if proposal.path:
            lapsed = proposal.path[0] != game.position.spot
        elif proposal not in standing:  # a saved question may be reworded as it is asked again
            lapsed = not words_of(game, proposal)
        else:
            lapsed = answered or _on_offer(asked) != _on_offer(game.the(Agenda).question)
        if lapsed:
            game.records.delete(proposal)


def place_leaves(game: Game, place: Place, to: Spot | None = None) -> None:
    """A place is about to move or be deleted. Routes on a network follow it, and others lapse."""
    old = place.spot
    if not is_charted(place) or place != game.place_at(old):
        return  # no player was steering by it
    for proposal in game.records.all(SeatProposal):
        stops = proposal.path[-1:] if game.chart.kind == "aether" else proposal.path
        if old in stops and to and not game.chart.hexed:
            game.change(proposal, path=tuple(to if each == old else each for each in stops))
        elif old in stops:
            game.records.delete(proposal)


def _on_offer(question: Question | None) -> list[tuple[str, str]]:
    options = question.options if question else ()
    return [(option.key, references.nameless(option.label)) for option in options]
