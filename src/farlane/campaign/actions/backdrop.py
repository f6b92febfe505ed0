"""The picture behind a jump network, and spreading the points over it."""

from collections.abc import Callable
from math import ceil, isclose

from farlane.campaign.file import Act
from farlane.campaign.writing import WrittenPassage, home_of
from farlane.errors import Refusal
from farlane.world.chart import Faction, Place, Route, WormholePair
from farlane.world.hexes import Box, Spot, around
from farlane.world.records import Picture
from farlane.world.systems import System
from farlane.world.turns import RecentEvents

_LONGER_SIDE = 1600
_COVERED = 0.84  # of the picture's width or height, by the points
_MOST_SPREAD = 4  # so that two or three points are not sent to the edges


def set_backdrop(act: Act, picture: Picture | None) -> None:
    """The drawing takes the picture's shape. If it has that already, no point moves."""
    game, chart = act.game, act.game.chart
    if chart.hexed:
        raise Refusal("Only a jump network can have a picture behind it.")
    act.set_title("Put a picture behind the chart" if picture else "Remove the chart’s picture")
    if picture is None:
        game.change(chart, backdrop="")
        return
    spots = [Spot(x, y) for x, y, *_ in game.records.corners(Place, chart.box)]
    columns, rows = chart.columns, chart.rows
    if not spots:
        columns, rows = _size_for(picture, Box(1, 1, 1, 1))
        game.change(game.position, spot=Spot(columns // 2 + 1, rows // 2 + 1))
    elif not isclose(columns / rows, picture.width / picture.height, rel_tol=0.01):
        used = around(game.position.spot, *spots)
        columns, rows = _size_for(picture, used)
        _move_everything(act, _spreading(used, columns, rows))
    key = act.keep_picture(picture)
    chart = game.change(chart, backdrop=key, columns=columns, rows=rows)
    title = "The picture behind the chart"
    act.writing.append(
        WrittenPassage(form="backdrop", title=title, home=home_of(chart), picture=key)
    )


def _sides(box: Box) -> tuple[int, int]:
    return box.right - box.left + 1, box.bottom - box.top + 1


def _size_for(picture: Picture, used: Box) -> tuple[int, int]:
    """Large enough that no two points need come closer."""
    (across, down), width, height = _sides(used), picture.width, picture.height
    needed = max(across / width, down / height) / _COVERED
    scale = max(_LONGER_SIDE / max(width, height), needed)
    return ceil(width * scale), ceil(height * scale)


def _spreading(used: Box, columns: int, rows: int) -> Callable[[Spot], Spot]:
    """It centres the points on the drawing, and keeps the shape that they make."""
    across, down = _sides(used)
    scale = min(_MOST_SPREAD, _COVERED * columns / across, _COVERED * rows / down)
    x, y = (used.left + used.right) / 2, (used.top + used.bottom) / 2
    return lambda spot: Spot(
        ceil(columns / 2 + (spot.x - x) * scale), ceil(rows / 2 + (spot.y - y) * scale)
    )


def _move_everything(act: Act, moved: Callable[[Spot], Spot]) -> None:
    game, position = act.game, act.game.position
    for place in game.records.all(Place):
        game.change(place, spot=moved(place.spot))
    for system in game.records.all(System):
        game.change(system, spot=moved(system.spot))
    for route in (*game.records.all(Route), *game.records.all(WormholePair)):
        game.change(route, a=moved(route.a), b=moved(route.b))
    for faction in game.records.all(Faction):
        game.change(faction, territory=tuple(map(moved, faction.territory)))
    game.change(
        position,
        spot=moved(position.spot),
        departed=position.departed and moved(position.departed),
        track=tuple(map(moved, position.track)),
    )
    if (kept := game.records.get(RecentEvents)) and kept.stayed_at:
        game.change(kept, stayed_at=moved(kept.stayed_at))
    act.steps.move_trips(moved)
