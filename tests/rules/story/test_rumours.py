import farlane

PACK = """
[tables."rumour.text"]
rows = [
  { result = "The moon of {neighbour} is sold.", facts = { needs = ["planet"] } },
  { result = "Fog lies on {neighbour}.", facts = { never = ["planet"] } },
]
"""


def test_a_rumour_is_true_to_the_kind_of_place(network, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    with farlane.open(network) as campaign:
        campaign.rules.import_(tmp_path / "pack.toml")
        told = campaign.play(settle="Talk", effect=["rumour"] * 6).entries[0].text
    assert (told.count("Fog lies on"), told.count("The moon of")) == (6, 0)
