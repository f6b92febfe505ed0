"""What every feature is built on: the game, steps, effects and time."""
