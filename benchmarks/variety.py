"""At most one in twenty of a second sector's troubles and secrets may repeat the first's."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from itertools import permutations
from statistics import mean

from bench import SCRATCH

import farlane

SECTORS = 20
MOST_REPEATED = 1 / 20
KINDS = ("troubles", "secrets", "troubles in briefs", "secrets in briefs")

# A name or a number: a run of words with capitals or digits, and the small words inside names.
_WORD = r"[A-Z0-9][^\s,.]*"
_NAME = re.compile(rf"(?:\b[Tt]he )?\b{_WORD}(?: (?:(?:of|the|and) )*{_WORD})*")

Texts = dict[str, list[str]]


def told_in(seed: int) -> Texts:
    """The troubles and secrets of a new 10 × 10 sector."""
    texts: Texts = defaultdict(list)
    with farlane.new(SCRATCH / f"variety-{seed}.farlane", size="10x10", seed=seed) as campaign:
        for place in campaign.places():
            with suppress(farlane.Refusal):  # no one lives there
                brief = campaign.brief(place.name)
                # The app and the book show these two lines as one secret.
                texts["secrets in briefs"].append(f"{brief.secret} {brief.found_out}".strip())
                texts["troubles in briefs"].append(brief.trouble)
            for orbit in campaign.show(place.name).orbits or ():
                for body in (orbit.body, *orbit.moons):
                    texts["secrets"].append(body.secret)
                    texts["troubles"].append(body.society.trouble if body.society else "")
    return {kind: list(filter(None, each)) for kind, each in texts.items()}


def common_words(sectors: list[Texts]) -> set[str]:
    """Those that are ever written without a capital, and so are not names."""
    texts = (text for sector in sectors for each in sector.values() for text in each)
    return {word for text in texts for word in re.findall(r"\b[a-z]+", text)}


def names_aside(text: str, common: set[str]) -> list[str]:
    """Its sentences, with every name and number made the same."""
    sentences = []
    for sentence in re.split(r"(?<=[.?!]) ", text):
        first = re.split(r"\W", sentence)[0].lower()
        plain = sentence[:1].lower() + sentence[1:] if first in common else sentence
        sentences.append(_NAME.sub("X", plain))
    return sentences


def repeated(sectors: list[list[object]]) -> list[float]:
    """For each ordered pair of sectors, the share of the second's texts that the first has."""
    pairs = permutations(sectors, 2)
    return [sum(text in first for text in second) / len(second) for first, second in pairs]


def main() -> bool:
    sectors = [told_in(seed) for seed in range(1, SECTORS + 1)]
    common, met = common_words(sectors), True
    for kind in KINDS:
        told = [[names_aside(text, common) for text in sector[kind]] for sector in sectors]
        whole = repeated([[tuple(text) for text in sector] for sector in told])
        openings = repeated([[text[0] for text in sector] for sector in told])
        within = mean(share <= MOST_REPEATED for share in whole)
        missed = mean(whole) > MOST_REPEATED
        met = met and not missed
        print(
            f"{kind.capitalize()}, {mean(map(len, told)):.0f} to a sector: {mean(whole):.1%} "
            f"repeat (target: at most {MOST_REPEATED:.0%}){' MISSED' * missed}\n"
            f"  {within:.0%} of {len(whole)} pairs are within the target, and the worst has "
            f"{max(whole):.0%}. {mean(openings):.1%} repeat their first sentence."
        )
    return met


if __name__ == "__main__":
    sys.exit(not main())
