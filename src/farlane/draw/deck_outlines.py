"""What a deck plan's compartments stand in: a spaceship, a sailing vessel or a town."""

from farlane.draw import svg
from farlane.draw.geometry import Point, View
from farlane.draw.svg import Shape

_STRAKES = (0.46, 0.58, 0.7, 0.82, 0.94)


def spaceship(plan: View, axis: float) -> list[Shape]:
    """The bow is to the right, and the ship is mirrored about the line ``axis``."""
    x, y, width, height = plan
    half = max(min(axis - y, y + height - axis), height * 0.4) + 7

    def mirrored(*outline: Point) -> list[list[Point]]:
        return [[(x + a * width, axis + side * b * half) for a, b in outline] for side in (-1, 1)]

    port, starboard = mirrored(
        (-0.03, 0.66), (0.01, 0.8), (0.22, 0.84), (0.29, 1), (0.73, 1), (0.82, 0.74), (1, 0.62),
        (1.05, 0.34), (1.075, 0.1),
    )  # fmt: skip
    fins = mirrored((0.2, 0.8), (0.05, 1.04), (-0.04, 1.04), (0.01, 0.76))
    nozzles = mirrored((-0.02, 0.24), (-0.075, 0.16), (-0.075, 0.58), (-0.02, 0.5))
    panes = mirrored((1.022, 0.07), (1.052, 0.07), (1.034, 0.3), (1.022, 0.36))
    return [
        svg.shape("path", "fin", d="".join(map(svg.polygon, fins + nozzles))),
        svg.shape("path", "hull", d=svg.polygon(port + starboard[::-1])),
        svg.shape("path", "pane", d="".join(map(svg.polygon, panes))),
    ]


def sailing_vessel(plan: View) -> list[Shape]:
    """Seen from the side and cut away, with the bow to the right and three masts above."""

    def path(classes: str, outline: str) -> Shape:
        """``outline`` is a path whose points are shares of the plan's width and height."""
        words = []
        for word in outline.split():
            a, comma, b = word.partition(",")
            at = (plan.x + float(a) * plan.width, plan.y + float(b) * plan.height) if comma else ()
            words.append(" ".join(map(svg.number, at)) or word)
        return svg.shape("path", classes, d=" ".join(words))

    def sail(mast: float, top: float, foot: float, half: float) -> str:
        left, right, middle = mast - half, mast + half, (top + foot) / 2
        return (
            f"M {left + 0.015},{top} L {right - 0.015},{top} "
            f"Q {right + 0.04},{middle} {right},{foot} Q {mast},{foot - 0.05} {left},{foot} "
            f"Q {left + 0.045},{middle} {left + 0.015},{top} Z "
        )

    masts = {0.15: -0.19, 0.51: -0.27, 0.85: -0.2}
    sails = [(0.15, -0.14, -0.03, 0.08), (0.15, -0.01, 0.15, 0.115), (0.51, -0.21, -0.04, 0.15)]
    sails += [(0.85, -0.15, -0.02, 0.075), (0.85, 0, 0.21, 0.105)]
    flags = (f"M {x},{y} L {x + 0.08},{y + 0.018} L {x},{y + 0.036} Z " for x, y in masts.items())
    ends = ((-0.045, 1.06), (-0.035, 1.045), (-0.02, 1.015), (0.02, 0.96), (0.11, 0.86))
    strakes = (f"M {a},{y} L {b},{y} " for y, (a, b) in zip(_STRAKES, ends, strict=True))
    return [
        path("rigging", "M -0.06,0.18 L 0.15,-0.17 L 0.51,-0.24 L 0.85,-0.18 L 1.17,0.19"),
        path("spar", "".join(f"M {x},{y} L {x},0.5 " for x, y in masts.items())),
        path("spar", "M 1,0.34 L 1.18,0.18"),
        path("sail", "".join(sail(*each) for each in sails)),
        path("sail", "M 0.93,-0.08 L 1.15,0.18 Q 1.07,0.19 1,0.25 Q 1,0.08 0.93,-0.08 Z"),
        path("pennant", "".join(flags)),
        path("timber", "M -0.03,0.72 L -0.07,0.8 L -0.07,1.02 L 0.08,1.02 Z"),
        path(
            "timber",
            "M -0.065,0.18 L 0.3,0.2 L 0.33,0.33 L 0.69,0.33 L 0.72,0.28 L 1.09,0.265 "
            "C 1.06,0.75 1,1.05 0.72,1.05 L 0.25,1.05 C 0,1.05 -0.03,0.8 -0.065,0.18 Z",
        ),
        path("strake", "".join(strakes)),
    ]


def town(plan: View) -> list[Shape]:
    x, y, width, height = plan
    left, top, right, bottom = x - 18, y - 4, x + width + 18, y + height + 6
    across = (svg.line((left, n), (right, n)) for n in range(int(top), int(bottom), 14))
    down = (svg.line((n, top), (n, bottom)) for n in range(int(left), int(right), 14))
    return [svg.shape("path", "paving", d="".join((*across, *down)))]
