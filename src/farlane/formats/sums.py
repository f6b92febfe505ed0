"""Changes of money, as every export writes them."""

from farlane.world.money import Unit


def signed(amount: int, unit: Unit) -> str:
    """``+3`` or ``−1.5``. Nothing, if there is no change."""
    return f"{'+' if amount > 0 else '−'}{unit.figure(abs(amount))}" if amount else ""
