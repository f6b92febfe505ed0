"""The one kind of error that users are meant to see."""


class Refusal(Exception):
    """Something cannot be done. The message names the cause and the remedy."""


def file_fault(error: OSError) -> str:
    """The system's reason, after the name of the file if it gave one."""
    name = f"{error.filename}: " if error.filename else ""
    return f"{name}{error.strerror or error}."


def check_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal(f"{name} cannot be {value}. Give a number from {low} to {high}.")
