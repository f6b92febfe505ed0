import pytest

from farlane.campaign.file import open_campaign
from farlane.formats.export_source import ExportOptions, source_of
from support.campaigns import ODD_NAMES, with_odd_names


@pytest.fixture
def exported():
    def export(make, file, **options):
        with open_campaign(file) as campaign, campaign.reading() as game:
            return make(source_of(campaign, game, ExportOptions(**options)))

    return export


@pytest.fixture(scope="session")
def odd_names():
    return ODD_NAMES


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    return with_odd_names(tmp_path_factory.mktemp("played"))
