"""The referee's app."""

from starlette.applications import Starlette

from farlane.campaign.folder import CampaignFolder
from farlane.web import (
    backups,
    campaigns,
    chart,
    dispatch,
    exports,
    find,
    jobs,
    journal,
    manual,
    odds,
    play,
    questions,
    rule_browser,
    running,
    sharing,
    tonight,
)
from farlane.web.access_key import KeyGuard, Keys
from farlane.web.player_server import PlayerServer, RefereeFirst
from farlane.web.server import base_app

_FOLDER_PAGES = (campaigns, backups, jobs, manual, running)
_CAMPAIGN_PAGES = (
    play,
    chart,
    find,
    journal,
    questions,
    rule_browser,
    odds,
    sharing,
    exports,
    tonight,
    dispatch,
)


def referee_app(
    served: CampaignFolder, keys: Keys, player_server: PlayerServer | None = None
) -> Starlette:
    """Whoever serves it sets ``app.state.stop``, which Quit calls."""
    app = base_app([route for module in _FOLDER_PAGES + _CAMPAIGN_PAGES for route in module.routes])
    app.state.served, app.state.keys, app.state.jobs = served, keys, {}
    app.state.player_server = player_server or PlayerServer()
    app.add_middleware(RefereeFirst, player_server=app.state.player_server)
    app.add_middleware(KeyGuard, keys=keys)  # the last to be added is the first to be met
    return app
