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
from farlane.web.key_guard import KeyGuard, Keys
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


def referee_app(shelf: Shelf, keys: Keys, broadcast: Broadcast | None = None) -> Starlette:
    app = application([route for module in _PAGES for route in module.routes])
    app.state.shelf, app.state.jobs, app.state.broadcast = shelf, {}, broadcast or Broadcast()
    app.add_middleware(RightOfWay, broadcast=app.state.broadcast)
    app.add_middleware(KeyGuard, keys=keys)  # the last to be added is the first to be met
    return app
