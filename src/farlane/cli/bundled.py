"""Where the bundled program starts. A double click gives it no arguments, and no terminal."""

import multiprocessing
import os
import runpy
import secrets
import subprocess
import sys
import time
import webbrowser
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

from farlane.child_processes import RUN_MODULE

_IN_THE_BACKGROUND = "--in-the-background"
_ERROR_PAGE_SECONDS = 120
_ERROR_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="dark">
<title>Farlane could not start</title>
<body style="max-width: 40em; margin: 4em auto; font: 1.1rem/1.5 system-ui, sans-serif">
<h1>Farlane could not start</h1><p>{cause}</p><p>Your campaigns have not been changed.</p>{details}
"""


def main() -> None:
    _stand_in_for_a_terminal()
    multiprocessing.freeze_support()
    words = sys.argv[1:]
    if words[:1] == [RUN_MODULE]:
        del sys.argv[:2]
        runpy.run_module(words[1], run_name="__main__")
        return
    _keep_our_libraries_from_other_programs()
    if sys.platform == "darwin" and not words:
        # macOS does not start a program that is still running, so a second click would do nothing.
        subprocess.Popen([sys.executable, _IN_THE_BACKGROUND], start_new_session=True)
    elif words in ([], [_IN_THE_BACKGROUND]):
        _open_app()
    elif len(words) == 1 and words[0].endswith(".farlane"):  # a file was dropped on the program
        _open_app(Path(words[0]))
    else:
        from farlane.cli.main import main as run_command

        run_command()


def _stand_in_for_a_terminal() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115


def _keep_our_libraries_from_other_programs() -> None:
    """On Linux a browser would load them, and fail. Our own children look them up afresh."""
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _open_app(file: Path | None = None) -> None:
    from farlane.cli.serve import serve

    try:
        serve.main([str(file)] if file else [], standalone_mode=False, windows_expand_args=False)
    except Exception as error:
        _show_in_browser(_error_page(error))
        sys.exit(1)


def _error_page(error: Exception) -> str:
    from farlane.web import faults

    cause = faults.message_for(error)
    if not faults.recent:
        return _ERROR_PAGE.format(cause=escape(cause), details="")
    details = f"<details><summary>For a report</summary><pre>{escape(faults.details())}</pre>"
    return _ERROR_PAGE.format(cause="It met a fault of its own.", details=details)


def _show_in_browser(page: str) -> None:
    """It is served, and not written to a file, as a full or locked disk may be the trouble."""
    path, deadline = f"/{secrets.token_hex(16)}", time.monotonic() + _ERROR_PAGE_SECONDS

    class OnePage(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            nonlocal deadline
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))
            deadline = 0

    with HTTPServer(("127.0.0.1", 0), OnePage) as server:
        server.timeout = 1
        address = f"http://127.0.0.1:{server.server_port}{path}"
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while time.monotonic() < deadline:
            server.handle_request()


if __name__ == "__main__":
    main()
