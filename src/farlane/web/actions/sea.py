"""Sailing."""

from farlane.web.actions import Handler

ACTIONS: dict[str, Handler] = {}
