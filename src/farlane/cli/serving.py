"""Open the app."""

import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from farlane.cli import options
from farlane.cli.output import say
from farlane.errors import Refusal


@click.command()
@click.argument("file", type=options.PATH, required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8642, or any free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--share", is_flag=True, help="Start the players' view of FILE too.")
@click.option(
    "--share-host",
    metavar="ADDRESS",
    default="",
    help="Where that listens. [default: this computer's address on its network]",
)
def serve(
    file: Path | None, port: int | None, no_browser: bool, share: bool, share_host: str
) -> None:
    """Open the app in the browser, on your campaigns or on one file.

    It listens on this computer only. Every action is saved as it is made; Ctrl+C stops it.
    """
    from farlane.campaign.file import open_campaign
    from farlane.campaign.ready_made import stock
    from farlane.campaign.shelf import Shelf, usual_folder
    from farlane.web.app import referee_app
    from farlane.web.broadcast import Broadcast
    from farlane.web.server import listen, server_for
    from farlane.web.visits import address_of

    if (share or share_host) and not (share and file):
        raise Refusal("To share, give one campaign and --share: farlane serve FILE --share.")
    broadcast = Broadcast()
    if file:
        with open_campaign(file):
            shelf = Shelf(file.parent, file)
    else:
        shelf = Shelf(usual_folder())
    with listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        first_page = "/"
        if not shelf.folder.exists() or not any(shelf.folder.iterdir()):
            stock(shelf)
            first_page = address_of(shelf.files()[0])
        if share and file:
            broadcast.start(file, share_host)
        say(f"Farlane is at {address}/")
        if share:
            say(f"The players' view is at {broadcast.link}")
        say(f"Everything is saved in {file or shelf.folder} as you play. Ctrl+C stops Farlane.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[address + first_page], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(referee_app(shelf, broadcast)).run([listener])
