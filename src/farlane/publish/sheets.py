"""What a member's sheet, the ship's sheet and the company's lists say."""

from farlane.wording import count
from farlane.world.crew import Member
from farlane.world.money import Unit


def signed(amount: int, unit: Unit) -> str:
    """``+3`` or ``−1.5``. Nothing, if there is no change."""
    return f"{'+' if amount > 0 else '−'}{unit.figure(abs(amount))}" if amount else ""


def roles(member: Member) -> list[str]:
    states = {
        "leader": member.leader,
        member.station: member.station != "none",
        "robot": member.robot,
        "martial artist": member.martial_artist,
        "caster": member.caster,
        f"healing for {count(member.healing, 'turn')}": member.healing and not member.dead,
        "dead": member.dead,
    }
    return [state for state, holds in states.items() if holds]
