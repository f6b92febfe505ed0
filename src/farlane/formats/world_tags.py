"""What other tools' tags for a world, such as Iceball, say of its traits."""

from collections.abc import Iterable

from farlane.formats.spreadsheet import heading_key

_MILD = {"climate": "mild", "life": "beasts"}
# Values are row names or tags of the world tables, with | between alternatives.
_WORDS: dict[str, dict[str, str]] = {
    "iceball": {"climate": "Frozen", "water": "icebound"},
    "rockball": {"atmosphere": "bare", "water": "dry"},
    "corrosive": {"atmosphere": "Corrosive"},
    "inert": {"atmosphere": "Toxic"},
    "tainted": {"atmosphere": "Tainted"},
    "marginal": {"atmosphere": "Thin|Tainted"},
    "primordial": {"life": "Microbes|Simple"},
    "desert": {"water": "dry"},
    "ocean": {"water": "ocean"},
    "prime": {"atmosphere": "Breathable", **_MILD},
    "garden": _MILD,
    "agricultural": {"trade": "farmed", **_MILD},
    "industrial": {"trade": "made"},
    "resource": {"minerals": "rich"},
    "heavymining": {"minerals": "rich"},
    "oceans": {"water": "ocean|hidden-sea"},
    "oceanicworld": {"water": "ocean|hidden-sea"},
    "corporate": {"government": "company"},
    "megacorps": {"government": "company"},
    "civilwar": {"government": "divided"},
    "coldwar": {"government": "divided"},
    "warlords": {"government": "divided"},
    "multiplespecies": {"people": "mixed"},
    "primitivealiens": {"people": "mixed"},
    "desertworld": {"water": "dry"},
    "heavyindustry": {"trade": "made"},
    "majorspaceyard": {"port": "yard"},
    "tradehub": {"port": "busy"},
    "quarantinedworld": {"port": "Closed"},
    "robots": {"people": "machine"},
    "theocracy": {"government": "devout"},
    "democracy": {"government": "voting"},
    "feudal": {"government": "noble"},
    "captivegovernment": {"government": "6"},
    "anarchists": {"government": "anarchic"},
    "policestate": {"government": "stern", "law": "strict"},
    "minimallaws": {"law": "lax"},
}


def traits_for(words: Iterable[str]) -> dict[str, str]:
    said = (_WORDS.get(heading_key(word), {}) for word in words)
    return {trait: rows for traits in said for trait, rows in traits.items()}
