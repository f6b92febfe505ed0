"""The rules of a deck fight, one act at a time. Play and the simulated odds both use them."""

from collections.abc import Sequence

from msgspec.structs import replace

from farlane.dice.source import Ask, Audience, Source
from farlane.rulebook.book import Rulebook
from farlane.rulebook.sections.melee import DeckPlan
from farlane.rules.melee import deck_tactics
from farlane.rules.melee.attacks import (
    Attack,
    attack_part,
    deck_profile,
    disarmed,
    ripostes,
    without_next_die,
)
from farlane.rules.melee.deck_tactics import ActResult, DeckEvent, Tactics
from farlane.rules.melee.records import DeckAct, DeckEnding, DeckFight, Fighter, Order, Stakes
from farlane.world.crew import Member

REACTION = Ask("deck.reaction", "Reaction", Audience.CREW)
NERVE = Ask("deck.nerve", "The enemy's nerve", Audience.ENEMY, "They fight on", "They break")


def new_deck_fight(
    crew: Sequence[Member], foes: Sequence[Member], stakes: Stakes, repel: int, book: Rulebook
) -> DeckFight:
    """``crew`` is all the living, of whom only the fit fight. The first foe leads."""
    plan = _plan_for(stakes, book)
    if stakes.brawl:
        crew, foes = [disarmed(member) for member in crew], [disarmed(foe) for foe in foes]
    deck_map = deck_tactics.map_of(plan)
    fighters = tuple(
        Fighter(
            sheet=member,
            crew=ours,
            stamina=member.stamina,
            parry_dice=deck_profile(member, ours, book).parry_dice,
            luck=member.luck,
            compartment=deck_map.entry if ours == stakes.attacking else deck_map.post,
            brawling=stakes.brawl,
        )
        for ours, side in ((True, [m for m in crew if m.fit]), (False, foes))
        for member in side
    )
    at_home = not (stakes.attacking or stakes.ashore)
    patients = tuple(member.name for member in crew if at_home and not member.fit)
    repel = repel if at_home else 0
    fight = DeckFight(stakes=stakes, plan=plan, fighters=fighters, patients=patients, repel=repel)
    # No one lies in ambush for a brawl.
    return replace(fight, queue=(DeckAct("orders"),)) if stakes.brawl else fight


def _plan_for(stakes: Stakes, book: Rulebook) -> DeckPlan:
    if stakes.brawl:
        return book.deck.outdoor_brawl if stakes.outdoors else book.deck.brawl
    return book.deck.ashore if stakes.ashore else book.ship_plan


def ending_of(fight: DeckFight) -> DeckEnding | None:
    if fight.ending:
        return fight.ending
    return "lost" if not fight.standing(True) else None if fight.standing(False) else "won"


def skip_act(fight: DeckFight) -> DeckFight:
    """The next die is not thrown. Skipping the crew's orders passes over the whole round."""
    act, rest = fight.queue[0], replace(fight, queue=fight.queue[1:])
    if act.kind == "reaction":
        return _with_turns(rest, [*fight.standing(False), *fight.standing(True)])
    if act.blow and act.blow.due == "parry":
        return rest.then(replace(act, blow=without_next_die(act.blow)))
    rounds = fight.round + (act.kind == "orders")
    return replace(rest, round=rounds, queue=rest.queue or (DeckAct("orders"),))


def _with_turns(fight: DeckFight, order: Sequence[int]) -> DeckFight:
    return replace(fight, queue=(*(DeckAct("turn", who) for who in order), DeckAct("nerve")))


class DeckRunner:
    """Plays the acts of one fight. It keeps what does not change, such as the profiles."""

    def __init__(self, fight: DeckFight, book: Rulebook) -> None:
        self.book = book
        self.profiles = [deck_profile(f.sheet, f.crew, book) for f in fight.fighters]
        self._tactics = Tactics(self.profiles, deck_tactics.map_of(fight.plan), book)

    def play_out(self, fight: DeckFight, source: Source) -> DeckFight:
        fight = replace(fight, ending=ending_of(fight))
        while not fight.ending:
            fight, _ = self.advance(fight, source)
        return fight

    def advance(self, fight: DeckFight, source: Source) -> ActResult:
        """Play the first act in the queue of a fight that has not ended."""
        act, fight = fight.queue[0], replace(fight, queue=fight.queue[1:])
        if act.actor >= 0 and not fight.fighters[act.actor].stamina:
            return fight, None
        if act.target >= 0 and not fight.fighters[act.target].stamina:
            return fight, None
        match act.kind:
            case "turn":
                return self._tactics.turn(fight, act.actor)
            case "shot":
                return self._tactics.queue_attack(fight, act.actor), None
            case "blow" | "riposte":
                return self._blow(fight, act, source)
            case "counter":
                return self._counter(fight, act, source), None
            case "reaction":
                return _with_turns(fight, self._turn_order(fight, source)), DeckEvent("order")
            case "duel":
                return self._single_combat(fight, act)
            case "orders":
                return self._orders(fight, source)
            case "nerve":
                return self._nerve(fight, source)
            case "ambush":
                return self._ambush(fight, source)

    def _ambush(self, fight: DeckFight, source: Source) -> ActResult:
        """The crew's best Savvy springs the trap or, when the crew are the intruders, spots it."""
        attacking, skills = fight.stakes.attacking, self.book.skills
        best = max(fight.standing(True), key=lambda n: fight.fighters[n].sheet.savvy)
        sheet = fight.fighters[best].sheet
        words = ("Spotted", "Walked into") if attacking else ("Sprung", "They see it coming")
        label = f"Ambush: {sheet.name}'s Savvy"
        aim = "spots the defenders’ ambush" if attacking else "ambushes the attackers"
        detail = f"If it succeeds, the crew {aim}."
        ask = Ask("deck.ambush", label, Audience.CREW, *words, detail=detail)
        passed = source.throw(
            ask.by(sheet.id), skills.dice + (sheet.savvy + fight.repel), skills.target
        )
        fight = fight.then(DeckAct("orders"))
        if passed == attacking:
            return fight, DeckEvent("spotted", best)
        defenders = fight.standing(not attacking)
        for who in defenders:
            fight = fight.with_fighter(who, ready=not self.profiles[who].shoots)
        shots = (DeckAct("shot", who) for who in defenders if self.profiles[who].gun)
        return fight.then(*shots), DeckEvent("ambush", best)

    def _orders(self, fight: DeckFight, source: Source) -> ActResult:
        fight = replace(fight, round=fight.round + 1)
        label = f"Round {fight.round}: what does the crew do?"
        options, default = self._tactics.order_options(fight), self._tactics.default_order(fight)
        ask = Ask(deck_tactics.ORDERS, label, Audience.CREW, subject=f"Round {fight.round}")
        key = source.choose(ask, options, default)
        if key == deck_tactics.GIVE_UP:
            return replace(fight, ending="gave up"), None
        if key == "challenge":
            return self._challenge(fight)
        order: Order = "charge" if key == "charge" else "hold" if key == "hold" else "fall back"
        if order == "fall back":
            refuge = key.removeprefix(deck_tactics.FALL_BACK)
            fight = replace(fight, refuges=(*fight.refuges, refuge))
        return replace(fight, order=order, queue=(DeckAct("reaction"),)), None

    def _turn_order(self, fight: DeckFight, source: Source) -> list[int]:
        """One roll serves the crew: those with at least that Reactions act before the enemy."""
        ours, theirs = (
            sorted(fight.standing(crew), key=lambda n: -self.profiles[n].reactions)
            for crew in (True, False)
        )
        quick = source.roll_grouped(
            REACTION,
            self.book.deck.reaction_dice,
            lambda total: sum(self.profiles[n].reactions >= total for n in ours),
            lambda few: f"{few} of the crew before the enemy" if few else "The enemy is first",
        )
        return [*ours[:quick], *theirs, *ours[quick:]]

    def _challenge(self, fight: DeckFight) -> ActResult:
        """The two meet where the leader stands, and the quicker strikes first."""
        ours, theirs = self._tactics.champion(fight), fight.leader
        first, second = sorted((ours, theirs), key=lambda n: -self.profiles[n].reactions)
        duel = DeckAct("duel", first, second, turns=2 * self.book.deck.challenge_rounds)
        fight = fight.with_fighter(ours, compartment=fight.fighters[theirs].compartment)
        fight = replace(fight, order="challenge", challenged=True, queue=(duel, DeckAct("nerve")))
        return fight, DeckEvent("order", ours, theirs)

    def _single_combat(self, fight: DeckFight, act: DeckAct) -> ActResult:
        if not act.turns:
            return fight, DeckEvent("parted", act.actor, act.target)
        fight = fight.with_fighter(act.actor, parry_dice=self.profiles[act.actor].parry_dice)
        answer = DeckAct("duel", act.target, act.actor, turns=act.turns - 1)
        return fight.then(DeckAct("blow", act.actor, act.target), answer), None

    def _blow(self, fight: DeckFight, act: DeckAct, source: Source) -> ActResult:
        attacker, defender = self.profiles[act.actor], self.profiles[act.target]
        struck, book = fight.fighters[act.target], self.book
        apart = fight.fighters[act.actor].compartment != struck.compartment
        weapon = attacker.gun if apart else attacker.close
        if weapon is None:
            return fight, None
        left, riposte = struck.parry_dice, act.kind == "riposte"
        attack = Attack(attacker, weapon, defender, left, act.modifier, riposte)
        blow = attack_part(attack, act.blow, book, source)
        if spent := blow.spent - (act.blow.spent if act.blow else 0):
            fight = fight.with_fighter(act.target, parry_dice=left - spent)
        if blow.due:
            return fight.then(replace(act, blow=blow)), None
        if blow.result == "parried" and not apart:
            fight = fight.then(DeckAct("counter", act.target, act.actor, blow=blow))
        stamina = max(0, struck.stamina - blow.wound)
        lucky = not stamina and struck.luck > 0
        if lucky:
            stamina = min(struck.stamina, book.deck.lucky_stamina)
        if blow.wound:
            fight = fight.with_fighter(act.target, stamina=stamina, luck=struck.luck - lucky)
        if not stamina:
            fight = replace(fight, shaken=fight.shaken or not struck.crew, ending=ending_of(fight))
        return fight, DeckEvent("lucky" if lucky else "blow", act.actor, act.target, weapon, blow)

    def _counter(self, fight: DeckFight, act: DeckAct, source: Source) -> DeckFight:
        """Whoever has just parried may pay for a riposte."""
        left, book = fight.fighters[act.actor].parry_dice, self.book
        if not (act.blow and ripostes(self.profiles[act.actor], act.blow, left, book, source)):
            return fight
        fight = fight.with_fighter(act.actor, parry_dice=left - book.duel.riposte_dice)
        return fight.then(DeckAct("riposte", act.actor, act.target))

    def _nerve(self, fight: DeckFight, source: Source) -> ActResult:
        """At the end of a round in which they lost someone, the enemy may break."""
        rules, shaken = self.book.deck, fight.shaken
        lead = len(fight.standing(False)) - len(fight.standing(True))
        if not fight.fighters[fight.leader].stamina:
            lead -= rules.nerve_leaderless
        if fight.order == "charge":
            lead -= rules.nerve_charged
        if fight.refuges:
            lead += rules.nerve_pursuing
        if shaken and not source.throw(NERVE, rules.nerve_dice + lead, rules.nerve_target):
            return replace(fight, ending="routed"), None
        if fight.round >= rules.most_rounds:
            return replace(fight, ending="gave up" if fight.stakes.attacking else "routed"), None
        event = DeckEvent("steady") if shaken else None
        return replace(fight, shaken=False, queue=(DeckAct("orders"),)), event
