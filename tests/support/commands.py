"""The command line, run in this process."""

import json

from click.testing import CliRunner

from farlane.cli.main import farlane as command


def run(*words, typing=None):
    return CliRunner().invoke(command, list(map(str, words)), typing, catch_exceptions=False)


def farlane(*words, typing=None):
    """What a command that works prints."""
    result = run(*words, typing=typing)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def document(*words):
    return json.loads(farlane(*words, "--json"))


def refusal(*words):
    """What a command that is refused says. It must print nothing else."""
    result = run(*words)
    assert result.exit_code != 0, result.stdout
    assert not result.stdout
    return result.stderr
