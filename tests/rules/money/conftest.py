import pytest

import farlane


@pytest.fixture
def crew(network):
    """Five members and 20 credits at Haven, with nothing happening but the money."""
    with farlane.open(network) as campaign:
        # The tests' sums are worked out for these, however the standard is tuned.
        campaign.rules.set({"turn.crew_per_credit": 3, "savings.share_price": 20})
        for step in ("travel", "repairs", "town", "rivals", "people", "trade", "jobs", "freight"):
            campaign.set("step", step, mode="off")
        campaign.set("step", "factions", mode="off")
        yield campaign
