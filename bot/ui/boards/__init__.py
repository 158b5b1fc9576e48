"""The board of each kind of game, and a duel's ping."""
