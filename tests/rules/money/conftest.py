import pytest

import farlane


@pytest.fixture
def crew(network):
    """Five members and 20 credits at Haven, with nothing happening but the money."""
    with farlane.open(network) as campaign:
        for step in ("travel", "repairs", "town", "rivals", "people", "trade", "jobs", "freight"):
            campaign.set("step", step, mode="off")
        campaign.set("step", "factions", mode="off")
        yield campaign
