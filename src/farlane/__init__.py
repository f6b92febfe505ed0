"""Farlane, the companion for starfaring tabletop games. docs/python.md describes this library.

Each name is imported when it is first used, so that ``import farlane`` is instant.
"""

__version__ = "0.2.0"

TYPE_CHECKING = False  # type checkers know this name, and ``typing`` is slow to import

_MODULES = {
    "errors": "Refusal",
    "library.campaign": "Campaign new open",
    "library.dice": "roll",
    "library.files": "backups check",
    "library.odds": "odds_of",
    "library.results": "as_data",
    "library.status": "ActionResult Status",
}
# Without ``open``, which would hide Python's own after ``from farlane import *``.
__all__ = [
    "ActionResult",
    "Campaign",
    "Refusal",
    "Status",
    "as_data",
    "backups",
    "check",
    "new",
    "odds_of",
    "roll",
]

if TYPE_CHECKING:
    from farlane.errors import Refusal
    from farlane.library.campaign import Campaign, new
    from farlane.library.campaign import open as open
    from farlane.library.dice import roll
    from farlane.library.files import backups, check
    from farlane.library.odds import odds_of
    from farlane.library.results import as_data
    from farlane.library.status import ActionResult, Status
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"farlane.{module}"), name)
        raise AttributeError(f"module 'farlane' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "open", "__version__"]
