"""Show the players one of a spreadsheet's own columns on every place at once, or hide it."""

from msgspec import structs

from farlane.campaign.file import Act
from farlane.errors import Refusal
from farlane.wording import listed_as, listing
from farlane.world.chart import Place


def show_column(act: Act, name: str, shown: bool) -> None:
    game = act.game
    columns = game.chart.own_columns
    if not (heading := listed_as(name, columns)):
        known = f"It has {listing(columns)}." if columns else "It came with none of its own."
        raise Refusal(f"The chart has no column “{name}” to show or hide. {known}")
    columns = game.change(game.chart, own_columns={**columns, heading: shown}).own_columns
    for place in game.records.all(Place):
        notes = (
            structs.replace(note, secret=not shown) if note.column == heading else note
            for note in place.notes
        )
        withheld = dict.fromkeys(place.withheld, True)
        if heading in place.fields:
            withheld[f"field.{heading}"] = not shown
        if place.imported.get(heading):
            withheld["imported"] = not all(columns.get(each, True) for each in place.imported)
        facts = tuple(fact for fact, secret in withheld.items() if secret)
        game.change(place, notes=tuple(notes), withheld=facts)
    act.call(f"{'Reveal' if shown else 'Hide'} the column “{heading}”")
