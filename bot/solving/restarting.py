"""The refusal that a player gets for anything that they ask during a shutdown."""

from engine.errors import Refusal
from engine.phrases import N_


class Restarting(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("I'm restarting. Your games are safe; try again in a moment."))
