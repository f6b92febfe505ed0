"""Every feature's steps and effects reach the engine."""

import json
import subprocess
import sys

from farlane.rulebook.effects import VERBS
from farlane.rules.engine.effects import EFFECTS

# In a fresh process, so that only the registry has imported the features.
SCRIPT = """
import json, pkgutil
from importlib import import_module
import farlane.rules
from farlane.rules.engine import effects, steps, time

def registered():
    registries = (steps.STEPS, steps._CLEAR_UPS, effects.EFFECTS, time._FALLS_DUE)
    return sorted(str(key) for registry in registries for key, _ in registry.items())

def tags(kind):
    own = [] if kind.__struct_config__.tag == kind.__name__ else [kind.__struct_config__.tag]
    return own + [tag for each in kind.__subclasses__() for tag in tags(each)]

listed = registered()
for module in pkgutil.walk_packages(farlane.rules.__path__, "farlane.rules."):
    import_module(module.name)
print(json.dumps([listed, registered(), tags(steps.Step)]))
"""


def test_the_list_of_features_leaves_out_nothing_that_registers_and_no_step_is_unregistered():
    printed = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, check=True).stdout
    listed, everything, tags = json.loads(printed)
    assert listed == everything
    assert len(tags) >= 48 and set(tags) <= set(listed)


def test_every_effect_that_a_table_can_name_does_something():
    assert sorted(verb for verb, _ in EFFECTS.items()) == sorted(VERBS)
