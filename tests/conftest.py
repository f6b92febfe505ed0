import os
import secrets
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from support import campaigns, released

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")

# Many tests start a process, which would otherwise compile the source each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Every action waits for the disk, so the tests' files go in memory where there is room.
if Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 8 * 2**30:
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("FARLANE_HOME", "FARLANE_STATE"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name)))
        yield


@pytest.fixture(autouse=True)
def _the_same_campaigns_each_run(monkeypatch):
    """A campaign that is given no seed would roll other dice on every run."""
    monkeypatch.setattr(secrets, "randbelow", Random(0).randrange)


@pytest.fixture(scope="session")
def samples():
    """Other people's files, which are not part of the project."""
    if "FARLANE_SAMPLES" not in os.environ:
        pytest.skip("FARLANE_SAMPLES does not name a folder of published sector files")
    return Path(os.environ["FARLANE_SAMPLES"])


@pytest.fixture
def saved(tmp_path, tmp_path_factory):
    """Campaigns in the first released format."""
    if "released" not in _MADE:
        _MADE["released"] = released.unpack(tmp_path_factory.mktemp("released"))
    return released.Saved(_MADE["released"], tmp_path)


def _copy_of(make, name):
    """A fixture that gives each test its own copy of a campaign that is made once."""

    @pytest.fixture(name=name)
    def fixture(tmp_path, tmp_path_factory):
        if name not in _MADE:
            _MADE[name] = make(tmp_path_factory.mktemp(name))
        return Path(shutil.copy(_MADE[name], tmp_path))

    return fixture


@pytest.fixture
def shared(small_crew, monkeypatch):
    """A campaign that is being shared on loopback, in which Ada and Bo have seats."""
    from support.seats import sharing

    monkeypatch.setattr("farlane.web.player_server._LULL_SECONDS", 0)
    with sharing(small_crew, "Ada", "Bo") as table:
        yield table


_MADE = {}
_small_crew = _copy_of(campaigns.small_crew, "small_crew")
_network = _copy_of(campaigns.network, "network")
_sector = _copy_of(campaigns.sector, "sector")
