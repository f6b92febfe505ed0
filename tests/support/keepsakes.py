"""All that a campaign holds, as the command line tells it."""

from support.commands import document


def contents(file):
    told = {command: document(command, file) for command in ("status", "crew", "ledger", "log")}
    places = [
        document("show", file, place["hex"] or place["name"]) for place in document("places", file)
    ]
    return {**told, "places": places, "rules": document("rules", file, "list", "--house")}


def lost_from(then, now, path="$"):
    """Whatever was there then and is not now. A later release may add keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [
            each for key in then for each in lost_from(then[key], now.get(key), f"{path}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [each for n, pair in pairs for each in lost_from(*pair, f"{path}[{n}]")]
    return [] if then == now else [path]
