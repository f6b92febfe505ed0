"""Find the effects that a row's words state, as in "Lose 1d3 days and 2 credits"."""

import re
from typing import NamedTuple

from farlane.dice.notation import dice, is_dice
from farlane.wording import capitalised

_NUMBER_WORDS = "a one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LOSS = (
    r"lose|loses|lost|pay|pays|spend|spends|costs?(?: you| the crew)?|(?:are |is )?fined|fine of"
    r"|(?:are |is )?delayed(?: by| for)?|delay of"
)
_GAIN = r"gains?|earns?|receives?|gets?|finds?|wins?|collects?|regains?|recovers?|repairs?"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*"
_AMOUNT = rf"(?:[0-9]*d[0-9%]*(?: ?[+x×*] ?{_NUMBER}|-[0-9]+)?|{_NUMBER}|{'|'.join(_NUMBER_WORDS)})"
_THINGS = {
    "damage": r"(?:points? of )?hull damage|(?:points? of )?damage to (?:the |your )?hull",
    "credits": r"credits?|cr",
    "hull": r"(?:points? of )?hull(?: points?)?",
    "provisions": r"days?(?: of|['’]s?) provisions",
    "days": r"days?",
    "weeks": r"weeks?",
    "story": r"story points?",
}
_STATEMENT = re.compile(
    rf"(?:\b(?:(?P<loss>{_LOSS})|(?P<gain>{_GAIN})|(?P<suffer>takes?|suffers?)) "
    rf"|(?<![^\s(])(?P<sign>[+−–-])?)(?P<amount>{_AMOUNT}) ?"
    rf"(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _THINGS.items())})\b"
)
# All that may stand before, between and after the statements of a row that is understood.
_JOINING = re.compile(
    r"(?:[\s,;.!&()]|\b(?:you|(?:the|your) (?:crew|ship)|must|and|then|also)\b)*+"
)
_LISTING = re.compile(r",? ?(?:and |& |or )?")
_LABEL = re.compile(r"[^\W\d][^\d:.!?,;]*?(?:[:.!]| [-–—]|—) ?")
_MOST_LABEL_WORDS = 4
_NEGATION = r"no|not|never|neither|nor|avoids?|without|\w+n['’]t|cannot"
_ALTERNATIVE = r"or|otherwise|else|instead|if|unless|either|on a|on an|success|fail\w*"
# In a label, these say that it is more than a name for what follows.
_MORE_THAN_A_LABEL = re.compile(
    rf"\b(?:{_NEGATION}|{_ALTERNATIVE}|lose|lost|pay|gain|when|while|may|can|option\w*|choose|each"
    r"|every|per|next|daily|they|he|she|enemy|rivals?|roll|throw|check|test|save|pass|miss|caught"
    r"|wins?|won|victory|defeat\w*|debts?|loans?"
    r"|attack\w*|ambush\w*|fight\w*|injur\w+|wound\w*|hurt|kill\w*|dies?|dead|destroy\w*|stolen)\b"
)
_NOTHING = re.compile(
    r"(?:nothing(?: happens| of note| of interest)?|no (?:effect|event|encounter)s?)[.!]?"
)


class Guess(NamedTuple):
    words: str  # such as "Lose 2 credits"
    effects: tuple[str, ...]


class _Statement(NamedTuple):
    before: str  # the words since the last one
    words: str
    effect: str


def says_nothing_happens(text: str) -> bool:
    return bool(_NOTHING.fullmatch(_plain(text)))


def stated_effects(text: str, small_credits: bool = False) -> tuple[str, ...]:
    """None, unless all of the text is understood: statements, perhaps after a short label."""
    text = _plain(text)
    label = _LABEL.match(text)
    words = label[0] if label else ""
    if len(re.findall(r"[\w'’]+", words)) <= _MOST_LABEL_WORDS:
        is_a_name = not (_MORE_THAN_A_LABEL.search(words) or _STATEMENT.search(words))
        text = text.removeprefix(words) if is_a_name else text
    statements, rest = _statements(text, small_credits)
    if all(map(_JOINING.fullmatch, [rest, *(each.before for each in statements)])):
        return tuple(each.effect for each in statements)
    return ()


def guesses(text: str, small_credits: bool = False) -> list[Guess]:
    """What the text may mean, to offer for a ruling. Each way that it could go is one guess."""
    groups: list[list[_Statement]] = []
    negated = False
    for statement in _statements(_plain(text), small_credits)[0]:
        if not _LISTING.fullmatch(statement.before):
            negated = bool(re.search(rf"\b(?:{_NEGATION})\b[^,;:.!?]*$", statement.before))
        if negated:
            continue
        if not (groups and _JOINING.fullmatch(statement.before)):
            groups.append([])
        groups[-1].append(statement)
    if len(groups) > 1 and not re.search(rf"\b(?:{_ALTERNATIVE})\b", _plain(text)):
        groups.append([statement for group in groups for statement in group])
    found = (
        Guess(capitalised(" and ".join(s.words for s in group)), tuple(s.effect for s in group))
        for group in groups
    )
    return list(dict.fromkeys(found))


def _plain(text: str) -> str:
    """``Cr500`` is how Traveller writes it."""
    return re.sub(rf"\bcr ?({_AMOUNT})\b", r"\1 cr", " ".join(text.lower().split()))


def _statements(text: str, small_credits: bool) -> tuple[list[_Statement], str]:
    """Also the words after the last. One with no verb of its own shares that of its list."""
    statements: list[_Statement] = []
    end, verb = 0, ""
    for found in _STATEMENT.finditer(text):
        before = text[end : found.start()]
        own = found["sign"] or next((v for v in ("loss", "gain", "suffer") if found[v]), "")
        shared = verb if verb.isalpha() and _LISTING.fullmatch(before) else ""
        verb = own or shared
        if said := _effect(verb, found["amount"], found.lastgroup or "", small_credits):
            statements.append(_Statement(before, *said))
            end = found.end()
    return statements, text[end:]


def _effect(verb: str, amount: str, thing: str, small_credits: bool) -> tuple[str, str] | None:
    """Its plain words, and the effect."""
    if amount in _NUMBER_WORDS:
        amount = str(max(_NUMBER_WORDS.index(amount), 1))
    shown, amount = amount, re.sub(r"[ ,]", "", amount)
    if not verb or not is_dice(amount) or dice(amount).low < 0:
        return None
    if thing in ("days", "weeks"):  # "-2 days" could be time lost or time saved
        days = amount if thing == "days" else f"({amount})*7"
        days = days if dice(days).pools else str(dice(days).low)
        return (f"lose {_counted(shown, thing)}", f"days {days}") if verb == "loss" else None
    if (verb == "suffer") != (thing == "damage") and verb not in "−–-":
        return None
    if thing == "credits" and small_credits:  # effects count in thousands of those
        amount, thousands = re.subn(r"[x×*]1000$|^([0-9]+)000$", r"\1", amount)
        if not thousands:
            return None
    gained, thing = verb in ("gain", "+"), thing.replace("damage", "hull")
    signed = amount if gained else f"-({amount})" if re.search("[+-]", amount) else f"-{amount}"
    return f"{'gain' if gained else 'lose'} {_counted(shown, thing)}", f"{thing} {signed}"


def _counted(amount: str, thing: str) -> str:
    noun = {"hull": "Hull", "story": "story points", "provisions": "days of provisions"}
    words = noun.get(thing, thing)
    if amount == "1":
        words = re.sub(r"s\b", "", words, count=1)
    return f"{amount} {words}"
