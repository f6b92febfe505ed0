import shutil
from pathlib import Path

import pytest

from support.commands import farlane


@pytest.fixture(scope="session")
def _open_water(tmp_path_factory):
    file = tmp_path_factory.mktemp("sea") / "sea.farlane"
    hexes = [f"{x:02}{y:02}" for x in range(1, 10) for y in range(1, 21)]
    # On this sea no hex has a feature but those that a test gives it.
    pack = file.with_name("bare.toml")
    terrains = ("space", "nebula", "asteroids", "dust", "storm")
    pack.write_text(
        "".join(f'[tables."aether.features.{t}"]\nrows = ["Nothing"]\n' for t in terrains)
    )
    farlane(
        "new", file, "--chart", "aether", "--size", "9x20", "--blank", "--seed", 1, "--rules", pack
    )
    farlane("paint", file, "space", *hexes)
    farlane("survey", file, "--reveal")
    farlane("move", file, "0510")
    farlane("weather", file, "fresh", "--from", "S")
    farlane("set", file, "step", "sea-encounters", "mode=off")
    return file


@pytest.fixture
def sea(_open_water, tmp_path):
    """A small merchant at 0510, in 9 × 20 hexes of empty space, with a fresh south wind."""
    return Path(shutil.copy(_open_water, tmp_path))
