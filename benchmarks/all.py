"""Run every benchmark, or those named. The exit status says whether each met its target."""

import sys
from importlib import import_module

BENCHMARKS = (
    "startup",
    "routes",
    "runs",
    "deadlines",
    "played_trips",
    "actions",
    "search",
    "month",
    "generation",
    "variety",
    "panning",
    "printing",
    "fight",
    "sea",
    "sharing",
    "story",
    "fortunes",
)


def main(names: list[str]) -> None:
    missed = []
    for name in names or BENCHMARKS:
        benchmark = import_module(name)
        print(f"\n{name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
        if not benchmark.main():
            missed.append(name)
    sys.exit(f"\nMissed: {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
