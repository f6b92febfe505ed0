"""What a campaign stores cannot change without a migration."""

import pytest

from farlane.campaign.database import FORMAT_VERSION
from farlane.campaign.migrations import MIGRATIONS
from support.stored_shape import additions, breaks, pinned, stored_shape

ADVICE = "See “Changing what is stored” in docs/architecture.md."


def test_the_stored_shape_is_the_pinned_one():
    pin, now = pinned(FORMAT_VERSION), stored_shape()
    changed = {
        path: (pin.get(path), now.get(path)) for path in breaks(pin, now) + additions(pin, now)
    }
    assert not changed, ADVICE


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_each_migration_answers_for_every_change_to_the_shape(version):
    changed = breaks(pinned(version), pinned(version + 1))
    rewritten = MIGRATIONS[version].REWRITES

    def within(path, part):
        return f"{path}/".startswith(f"{part}/")

    assert not [p for p in changed if not any(within(p, part) for part in rewritten)], ADVICE
    assert not [part for part in rewritten if not any(within(p, part) for p in changed)]
