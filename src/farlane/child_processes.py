"""Run one of our modules in a process of its own, from source or from the bundled program."""

import sys

# The bundled program has no "-m". Its entry point takes this instead.
RUN_MODULE = "--run-module"


def is_bundled() -> bool:
    return bool(getattr(sys, "frozen", False))


def module_command(module: str, *arguments: str) -> list[str]:
    flags = [RUN_MODULE] if is_bundled() else ["-P", "-m"]
    return [sys.executable, *flags, module, *arguments]
