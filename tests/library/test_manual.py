"""The examples in docs/python.md work as they are written."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_every_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"^```python\n(.*?)^```", PAGE.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    names = {}
    for example in examples:
        exec(compile(example, PAGE.name, "exec"), names)
    assert len(examples) == 5
    assert "cannot pay 1,000" in capsys.readouterr().out
    assert names["odds"].outcomes["won"] != names["odds"].standard.outcomes["won"]
    assert names["by_the_jump"] != names["flat_fare"]
