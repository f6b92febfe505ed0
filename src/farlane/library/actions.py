"""The modules of ``campaign/actions``, each imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from farlane.campaign.actions import backdrop as backdrop
    from farlane.campaign.actions import briefs as briefs
    from farlane.campaign.actions import catalogues as catalogues
    from farlane.campaign.actions import chart as chart
    from farlane.campaign.actions import crew as crew
    from farlane.campaign.actions import crew_import as crew_import
    from farlane.campaign.actions import factions as factions
    from farlane.campaign.actions import fights as fights
    from farlane.campaign.actions import fleet as fleet
    from farlane.campaign.actions import freight as freight
    from farlane.campaign.actions import house_rules as house_rules
    from farlane.campaign.actions import items as items
    from farlane.campaign.actions import journal as journal
    from farlane.campaign.actions import money as money
    from farlane.campaign.actions import oracle as oracle
    from farlane.campaign.actions import people as people
    from farlane.campaign.actions import questions as questions
    from farlane.campaign.actions import records as records
    from farlane.campaign.actions import report as report
    from farlane.campaign.actions import route_sales as route_sales
    from farlane.campaign.actions import savings as savings
    from farlane.campaign.actions import sea as sea
    from farlane.campaign.actions import ship as ship
    from farlane.campaign.actions import skills as skills
    from farlane.campaign.actions import systems as systems
    from farlane.campaign.actions import table_collections as table_collections
    from farlane.campaign.actions import threads as threads
    from farlane.campaign.actions import trade as trade
    from farlane.campaign.actions import travel as travel
    from farlane.campaign.actions import turns as turns
    from farlane.campaign.actions import vessels as vessels
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"farlane.campaign.actions.{name}")
