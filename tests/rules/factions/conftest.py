import shutil

import pytest

import farlane

_SIZES = {"void": "6x6", "jump": "16", "aether": "8x8"}


@pytest.fixture(scope="module")
def rolled(tmp_path_factory):
    """``rolled(chart)`` opens a fresh copy of a new campaign."""
    made = {}

    def copy(chart="void", size=""):
        key = chart, size
        if key not in made:
            made[key] = tmp_path_factory.mktemp("rolled") / "rolled.farlane"
            farlane.new(made[key], chart=chart, size=size or _SIZES[chart], seed=3).close()
        return farlane.open(shutil.copy(made[key], tmp_path_factory.mktemp("copy")))

    return copy
