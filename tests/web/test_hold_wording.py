import farlane
from support.pages import Pages


def test_one_lot_of_a_good_with_a_plural_name_reads_well(network):
    with farlane.open(network) as campaign:
        campaign.play(settle="A gift", effect="cargo 1 Candles")
    assert "Candles, 1 lot<" in Pages(network).get(tab="trade").text
