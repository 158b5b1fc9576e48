"""The rules of each kind of game, the contract that they all keep, and their public views."""
