"""Write down the stored shape of the present format, unless that format has been released."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from farlane.campaign.database import FORMAT_VERSION
from support.stored_shape import is_released, pin_of, stored_shape

if is_released(FORMAT_VERSION):
    sys.exit(f"Format {FORMAT_VERSION} is released. Raise FORMAT_VERSION, and write a migration.")
pin_of(FORMAT_VERSION).parent.mkdir(exist_ok=True)
lines = (f"{path}: {shape}\n" for path, shape in stored_shape().items())
pin_of(FORMAT_VERSION).write_text("".join(lines), "utf-8")
