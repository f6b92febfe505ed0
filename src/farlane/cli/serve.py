"""Open the app."""

import webbrowser
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from farlane.cli import options
from farlane.cli.output import say
from farlane.errors import Refusal

if TYPE_CHECKING:
    from farlane.campaign.folder import CampaignFolder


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

    It listens on this computer only, and its address holds a key that keeps other accounts out.
    Every action is saved as it is made; Quit or Ctrl+C stops it. With no option, it opens the
    copy that is running already on those campaigns, if there is one.
    """
    from farlane.campaign.backups import backups_of
    from farlane.campaign.file import open_campaign
    from farlane.campaign.folder import CampaignFolder, usual_folder
    from farlane.web.access_key import Keys
    from farlane.web.app import referee_app
    from farlane.web.player_server import PlayerServer
    from farlane.web.running import RunningCopy
    from farlane.web.server import listen, server_for

    if (share or share_host) and not (share and file):
        raise Refusal("To share, give one campaign and --share: farlane serve FILE --share.")
    gone = bool(file and not share and not file.exists() and backups_of(file))
    if file and not gone:
        with open_campaign(file):
            pass  # what is not a campaign is refused
    served = CampaignFolder(file.parent, file) if file else CampaignFolder(usual_folder())
    served.clear_leftovers()
    first_run = not served.folder.exists() or not any(served.folder.iterdir())
    key, warning = _key()
    running = RunningCopy(file or served.folder)
    with ExitStack() as serving:
        with running.starting():
            if not (no_browser or share) and port is None and (address := running.way_in(key)):
                say("Farlane is running already, and is opened in the browser.")
                webbrowser.open(address)
                return
            listener = serving.enter_context(listen("127.0.0.1", port))
            serving.enter_context(running.announced(listener.getsockname()[1]))
        origin, keys = f"http://127.0.0.1:{listener.getsockname()[1]}", Keys(key)
        first_page = _first_campaign(served, f"/{key}/") if first_run else f"/{key}/"
        player_server = PlayerServer(any_port=port == 0)
        serving.callback(player_server.stop)
        if share and file:
            player_server.start(file, share_host)
        say(f"Farlane is at {origin}/{key}/")
        if share and file:
            _say_players_links(file, player_server.link)
        if gone:
            say(f"{file} is gone, so Farlane opens its backups. Ctrl+C stops Farlane.")
        else:
            saved_in = file or served.folder
            say(f"Everything is saved in {saved_in} as you play. Ctrl+C stops Farlane.")
        if warning:
            say(warning)
        if not no_browser:
            # Other accounts can read the browser's command line, so the lasting key stays off it.
            address = f"{origin}/{keys.single_use(first_page)}/"
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        app = referee_app(served, keys, player_server)
        server = server_for(app)
        app.state.stop = partial(setattr, server, "should_exit", True)
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _first_campaign(served: "CampaignFolder", root: str) -> str:
    """Makes the ready-made campaigns, and gives the address of one."""
    from farlane.campaign.ready_made import create_ready_made
    from farlane.web.endpoints import campaign_address

    create_ready_made(served)
    return campaign_address(root, served.files()[0].stem)


def _say_players_links(file: Path, link: str) -> None:
    from farlane.library.campaign import Campaign

    say(f"The players' view is at {link}")
    for seat in Campaign(file).seats().seats:
        say(f"The seat of {seat.member} is at {seat.link}")


def _key() -> tuple[str, str]:
    """The key for this run, with a warning if it will not last."""
    from farlane.web.access_key import key_path, lasting_key, new_key

    path = key_path()
    try:
        return lasting_key(path), ""
    except OSError as error:
        return new_key(), (
            f"Farlane cannot keep its key in {path.parent}: {error.strerror or error}. "
            "This address works for this run only. Set FARLANE_STATE to a folder of your own, "
            "and it will last."
        )
