"""From a page's form to an action on the campaign."""

from collections.abc import Callable
from typing import Any

from farlane.campaign.file import Act
from farlane.rules.engine.game import Game
from farlane.web.forms import Form

# A handler may return changes to the page's query, such as a place to select.
Handler = Callable[[Act, Form], dict[str, str] | None]
Previewer = Callable[[Game, Form], dict[str, Any]]
