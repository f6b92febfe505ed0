"""Change a campaign's rules. A faulty change is refused whole."""

from collections.abc import Mapping

from farlane.campaign.file import Act
from farlane.campaign.rules_kept import keep_book
from farlane.rulebook.book import Rulebook
from farlane.rulebook.packs import lay_over
from farlane.rulebook.settings import setting_named, settings, shown


def set_rules(act: Act, typed: Mapping[str, str]) -> None:
    book = act.game.book
    for name, text in typed.items():
        setting = setting_named(book, name)
        book = lay_over(book, setting.pack(setting.read(text)))
    adopt(act, book, "Change the rules")


def adopt(act: Act, book: Rulebook, title: str) -> None:
    act.call(title, "play")
    before = {setting.path: setting.value for setting in settings(act.game.book)}
    for setting in settings(book):
        old = before.get(setting.path)
        if old != setting.value:
            was = "" if old is None else f" (it was {shown(old)})"
            act.source.tell(f"{setting.title}: {shown(setting.value)}{was}.")
    keep_book(act.game.records, book)
