"""The vault's page of threads and people."""

from farlane.formats.markdown import escaped, joined, paragraphs, section
from farlane.publish.story_sheets import PersonSheet, ThreadSheet, person_sheets, thread_sheets
from farlane.publish.vault import pages
from farlane.rules.engine.game import Game


def story_page(game: Game, title: str, players: bool) -> bytes:
    threads = thread_sheets(game, ended=True)
    people = person_sheets(game, players=players)
    return pages.page(
        title,
        {"type": "story"},
        section("Open threads", *[_thread(each) for each in threads if each.open] or ["None."]),
        section("People", *map(_person, people)),
        section("Ended threads", *(_thread(each) for each in threads if not each.open)),
    )


def _thread(sheet: ThreadSheet) -> str:
    thread = sheet.thread
    whole = joined(
        f"### {escaped(sheet.title)}",
        escaped(sheet.next),
        pages.marked(thread, "about", paragraphs(thread.about)),
        _facts(sheet),
        pages.fields_and_notes(thread),
    )
    return pages.for_referee(whole) if thread.hidden else whole


def _person(sheet: PersonSheet) -> str:
    person = sheet.person
    whole = joined(f"### {escaped(sheet.name)}", _facts(sheet), pages.fields_and_notes(person))
    return pages.for_referee(whole) if person.hidden or person.unmet else whole


def _facts(sheet: ThreadSheet | PersonSheet) -> str:
    shown = [(fact.title, fact.text) for fact in sheet.all_facts if not fact.secret]
    secret = [(fact.title, fact.text) for fact in sheet.all_facts if fact.secret]
    return joined(pages.facts(shown), pages.for_referee(pages.facts(secret)))
