"""Put an error into words, and keep the details of Farlane's own for a report."""

import logging
import platform
import traceback
from collections import deque
from datetime import datetime

from farlane import __version__
from farlane.errors import Refusal

# The bundled program has no terminal to print them in.
recent: deque[str] = deque(maxlen=20)


def message_for(error: Exception) -> str:
    if isinstance(error, Refusal) and isinstance(error.__cause__, OSError):
        error = error.__cause__  # the library's words for it are the command line's
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} could not be used: {error.strerror or error}."
    logging.getLogger("farlane").error("Unexpected fault", exc_info=error)
    recent.append(
        f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}"
    )
    return (
        "Farlane met a fault of its own, and changed nothing. "
        "The referee can download the details under Help."
    )


def details() -> str:
    heading = f"Farlane {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    return "\n".join([heading, *recent])
