"""The referee's app."""

from starlette.applications import Starlette

from farlane.campaign.shelf import Shelf
from farlane.web import (
    advice,
    charts,
    dispatch,
    exporting,
    home,
    jobs,
    keeping,
    lab,
    play,
    rules,
    sharing,
    story,
)
from farlane.web.broadcast import Broadcast, RightOfWay
from farlane.web.shell import application

_PAGES = (
    home,
    keeping,
    jobs,
    play,
    charts,
    story,
    advice,
    rules,
    lab,
    sharing,
    exporting,
    dispatch,
)


def referee_app(shelf: Shelf, broadcast: Broadcast | None = None) -> Starlette:
    app = application([route for module in _PAGES for route in module.routes])
    app.state.shelf, app.state.jobs, app.state.broadcast = shelf, {}, broadcast or Broadcast()
    app.add_middleware(RightOfWay, broadcast=app.state.broadcast)
    return app
