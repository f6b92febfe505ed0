"""Put stored text into words for the players, without what they don't know."""

import re

from farlane import references
from farlane.references import Reference
from farlane.world.chart import Place
from farlane.world.records import DECLARED_KINDS
from farlane.world.reference_names import ReferenceNames

_LEFT_OUT = "\ufddf"  # a noncharacter, which marks where an unknown thing was
_SENTENCE_END = re.compile(r"(?<=[.!?]\s)")
_OPENS_A_SENTENCE = re.compile(rf"((?:^|[.!?]\s|\n)[\W_]*?){_LEFT_OUT}(.)")
_IN_A_NAME = re.compile(rf"(?:\s+(?:of|to|from|at|on|for))?\s*{_LEFT_OUT}(?:['’]s)?")

# Any other name is a phrase, such as a thread's title, and needs a neutral word to read whole.
_PROPER_NAMES = ("faction", "place", "world", "route")


class PlayersNames(ReferenceNames):
    """A thing that the players don't know is a neutral word, or is left out."""

    def knows(self, key: str) -> bool:
        """Of the thing, and of the fact of it that the key may end with."""
        thing = self.thing(key)
        if thing is None:
            return True
        stub, fact = thing.stub, "".join(key.split(".", 2)[2:])
        return not (stub.hidden or stub.unexplored or fact in stub.withheld)

    def is_about_a_secret(self, text: str) -> bool:
        """The user's own words are not, since a neutral word will do in those."""
        named = references.references_in(references.unguarded(text, self.knows))
        things = (self.thing(each.key) for each in named if not each.as_written)
        return any(thing and thing.stub.hidden for thing in things)

    def words(self, text: str, live: bool = False) -> str:
        words = super().words(references.unguarded(text, self.knows))
        with_capitals = _OPENS_A_SENTENCE.sub(lambda found: found[1] + found[2].upper(), words)
        return with_capitals.replace(_LEFT_OUT, "")

    def name(self, reference: Reference, live: bool = False) -> str:
        if self.knows(reference.key):
            return super().name(reference)
        kind = DECLARED_KINDS.get(reference.key.partition(".")[0], Place)
        return _LEFT_OUT + kind.DECLARED.unknown

    def _marked(self, text: str) -> str:
        def name(each: Reference) -> str:
            return self.name(each) if self.knows(each.key) else _LEFT_OUT

        return references.with_references(references.unguarded(text, self.knows), name)

    def words_of_a_name(self, name: str, kind: str) -> str:
        """With its capital hidden, the Covenant of Lanmen is the Covenant."""
        if kind not in _PROPER_NAMES:
            return self.words(name)
        return _IN_A_NAME.sub("", self._marked(name)).strip() or self.words(name)

    def words_of_a_description(self, text: str) -> str:
        """Without the sentences that would show that something unknown exists."""
        sentences = _SENTENCE_END.split(self._marked(text))
        return "".join(each for each in sentences if _LEFT_OUT not in each).strip()
