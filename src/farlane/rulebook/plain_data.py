"""Typed values from plain data and back, with faults put in a user's words."""

from typing import Any, TypeVar

import msgspec

from farlane.dice.notation import Dice, dice
from farlane.errors import Refusal
from farlane.validation import in_plain_words

T = TypeVar("T")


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
        raise Refusal(in_plain_words(error, kind)) from None


def to_plain(value: Any) -> Any:
    return msgspec.to_builtins(value, enc_hook=encode_dice)
