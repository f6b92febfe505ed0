"""Things to do, under the words that someone might look for them by."""

from typing import NamedTuple


class Action(NamedTuple):
    key: str
    title: str
    command: str  # that does it at the command line
    other_words: str = ""
    charts: tuple[str, ...] = ("void", "jump", "aether")


_SEA = ("aether",)
_FIGHT_WORDS = "duel deck combat battle attack pirates encounter ambush shootout"

ACTIONS = (
    Action("turn", "Play a turn", "turn", "next"),
    Action("roll", "Roll dice", "roll", "throw table"),
    Action("oracle", "Ask the oracle", "ask", "yes or no question prompt"),
    Action("write", "Write in the journal", "write", "prose picture story"),
    Action("fight", "Start a fight", "fight", _FIGHT_WORDS),
    Action("brawl", "Start a brawl", "deck", "bar tavern fists fistfight punch unarmed"),
    Action("record", "Record a result", "play", "settle settled at the table"),
    Action("wait", "Pass time", "wait", "days rest"),
    Action("recap", "The story so far", "recap", "summary"),
    Action("pay", "Pay credits", "pay", "money spend fine bribe fee"),
    Action("earn", "Earn credits", "earn", "money income reward loot"),
    Action("borrow", "Borrow credits", "borrow", "money loan debt"),
    Action("repay", "Repay a debt", "repay", "money loan"),
    Action("ledger", "Read the ledger", "ledger", "money accounts credits"),
    Action("market", "Buy or sell cargo", "cargo", "trade market prices goods hold best runs"),
    Action("steal", "Steal the freight", "cargo", "keep sell cargo hijack betray patron"),
    Action("haggle", "Haggle", "haggle", "bargain prices"),
    Action("freight", "Take freight or passengers", "freight", "quay"),
    Action("work", "Look for work", "work", "job contract"),
    Action("thread", "Write a thread", "add", "new add job deadline"),
    Action("countdown", "Put a clock on something", "add", "new add countdown"),
    Action("person", "Add a person", "add", "new npc rival"),
    Action("attitude", "Change someone’s attitude", "set", "insult anger patron npc enemy friend"),
    Action("standing", "Change the standing with a faction", "set", "reputation"),
    Action("news", "Add news", "add", "new"),
    Action("member", "Add a member of the crew", "add", "new recruit character"),
    Action("ashore", "Leave someone ashore", "ashore", "split the crew party behind arrest fetch"),
    Action("throw", "Throw a score or a skill", "throw", "roll check test savvy"),
    Action("skill", "Add a skill to the sheets", "add", "new own rename remove skills"),
    Action("gear", "Buy or sell weapons and gear", "stash", "shop stash items equipment"),
    Action("repair", "Repair or refit the ship", "repair", "hull shipyard components"),
    Action("ships", "Buy, sell or add a ship", "ships", "fleet change"),
    Action("move", "Put the ship somewhere", "move", "teleport"),
    Action("note", "Add a note on this place", "note", "write"),
    Action("weather", "Overrule the weather", "weather", "wind", _SEA),
    Action("date", "Set the day and the turn", "set", "date clock calendar"),
    Action("by-hand", "Throw my own dice", "set", "real by hand settings"),
    Action("edit-chart", "Edit the chart", "add", "map add place link route borders faction paint"),
    Action("rename", "Rename or resize the chart", "set", "campaign name"),
    Action("tonight", "Prepare for tonight", "tonight", "session deadlines print"),
    Action("undo", "Undo", "undo", "redo take back"),
    Action("rules", "Change a rule", "rules", "house rules numbers settings"),
    Action("tables", "Edit or paste a table", "rules", "house rules import"),
    Action("odds", "Work out the odds", "odds", "chance probability"),
    Action("share", "Share with the players", "serve", "link phone seat qr television"),
    Action("export", "Print or export", "export", "map book handout pdf report vault save"),
    Action("backups", "Back up, or restore a backup", "backups", "save copy"),
)
