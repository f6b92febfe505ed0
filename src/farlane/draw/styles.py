"""The colours of a chart, for the screen and for paper."""

from typing import Literal

from farlane.draw.svg import templates

Theme = Literal["screen", "paper"]

# Each colour on the screen, then on paper.
_COLOURS = {
    "ground": ("#0b1020", "#ffffff"),
    "field": ("#0d1428", "#ffffff"),
    "grid": ("#222d4d", "#c9ccd4"),
    "frame": ("#46557f", "#30343f"),
    "text": ("#e6e9f2", "#14161c"),
    "soft": ("#bcc5dd", "#3a3f4b"),
    "quiet": ("#9aa6c6", "#555b69"),
    "faint": ("#6b79a3", "#747a87"),
    "gold": ("#f2c66d", "#a86a00"),
    "hash": ("#8ea3cf", "#30343f"),
    "safe": ("#74d6b0", "#177a57"),
    "unsafe": ("#6db7e8", "#1d62a3"),
    "dangerous": ("#e59a62", "#b85a14"),
    "perilous": ("#ff7080", "#c01f35"),
    "amber": ("#ecb54a", "#c08400"),
    "violet": ("#c9a6ff", "#6d3fb8"),
    "cyan": ("#7fe6ee", "#0b7a87"),
}
_STARS = {
    "o": ("#8fa8ff", "#6f8df5"),
    "b": ("#a9c4ff", "#94b4fa"),
    "a": ("#dfe9ff", "#dbe6ff"),
    "f": ("#fff8e3", "#fffbe6"),
    "g": ("#ffe58f", "#ffdf66"),
    "k": ("#ffb66b", "#ffa94d"),
    "m": ("#ff8468", "#f2694b"),
    "d": ("#eef2ff", "#ffffff"),
    "l": ("#b0705f", "#96604f"),
    "unknown": ("#e9e4d4", "#30343f"),
}
_FACTIONS = (
    ("#e8798a", "#c2364d"),
    ("#62a8f5", "#2468bd"),
    ("#6fce8f", "#23854a"),
    ("#d9b55c", "#9c7400"),
    ("#b592f5", "#7546c4"),
    ("#52cfcf", "#0d8585"),
    ("#ee955c", "#c25a14"),
    ("#e58ad6", "#ad3899"),
)
# What a menu calls those, in their order. A faction keeps the number, counted from 1.
FACTION_COLOURS = ("Red", "Blue", "Green", "Gold", "Violet", "Teal", "Orange", "Pink")
# A world's ground, then its markings.
_WORLDS = {
    "rock": ("#9b978f", "#7d7972"),
    "lava": ("#8a3d2c", "#f0803c"),
    "ice": ("#cfe6f5", "#9cc4e0"),
    "ocean": ("#3a82d0", "#6fb98a"),
    "green": ("#4f9e5c", "#3a76b8"),
    "desert": ("#dcb273", "#bf8c4e"),
    "toxic": ("#b9c04e", "#8b9436"),
    "giant": ("#e0bd92", "#b9835c"),
}
_SEA = {
    "vellum": ("#0a141f", "#ffffff"),
    "waters": ("#0f2333", "#ffffff"),
    "ink": ("#f0e4c8", "#2b2016"),
    "line": ("#b9a47a", "#4a3823"),
    "faint": ("#7f929c", "#7d6f5c"),
    "stream": ("#6cc4f0", "#1d62a3"),
    "reach": ("#8fd9a0", "#23754a"),
}
_TERRAINS = {
    "space": ("#8fa9bb", "#8a7d6a"),
    "nebula": ("#c49bf0", "#6d3fb8"),
    "asteroids": ("#b9c0c4", "#4f545c"),
    "dust": ("#e0b070", "#9a6414"),
    "storm": ("#ff8f7a", "#b3261e"),
}
_CLOUDS = {"deep": "#7a55e0", "warm": "#e0609f", "cool": "#3f8fe0"}


def stylesheet(theme: Theme) -> str:
    side = ("screen", "paper").index(theme)

    def themed(pairs: dict[str, tuple[str, str]]) -> dict[str, str]:
        return {name: pair[side] for name, pair in pairs.items()}

    template = templates().get_template("chart.css")
    return template.render(
        themed(_COLOURS),
        paper=theme == "paper",
        stars=themed(_STARS),
        factions=[pair[side] for pair in _FACTIONS],
        sea=themed(_SEA),
        terrains=themed(_TERRAINS),
        clouds=_CLOUDS,
        worlds=_WORLDS,
    )
