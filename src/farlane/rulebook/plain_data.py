"""Typed values from plain data and back, with faults put in a user's words."""

import re
from typing import Any, TypeVar

import msgspec

from farlane.dice.notation import Dice, dice
from farlane.errors import Refusal
from farlane.wording import suggestion

T = TypeVar("T")

_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a group of keys",
    "`object | null`": "a group of keys",
    "Invalid enum value": "There is no option",
    "Object missing required field": "It lacks the key",
    "Object contains unknown field": "There is no key",
    "`$.": "`",
    "`$": "`",
}


def decode_dice(kind: type, value: Any) -> Dice:
    try:
        return dice(str(value))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def encode_dice(value: Dice) -> str:
    return value.text


def convert(value: Any, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, dec_hook=decode_dice)
    except msgspec.ValidationError as error:
        raise Refusal(in_plain_words(str(error), kind)) from None


def to_plain(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=encode_dice)


def in_plain_words(message: str, kind: type) -> str:
    unknown = re.search(r"unknown field `(.*?)`$", message)
    near = suggestion(unknown[1], getattr(kind, "__struct_fields__", ())) if unknown else ""
    for jargon, words in _PLAIN_WORDS.items():
        message = message.replace(jargon, words)
    return f"{message.rstrip('.')}.{near}"
