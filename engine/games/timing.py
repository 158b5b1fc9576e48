"""Which clock a game runs on, and what happens when its time is up.

A game is `attended` where the bot is present, and so can tell a player that it is their turn.
"""

from engine.clock import Clock, Hold
from engine.games.contract import State
from engine.kinds import DAY, DuelEvent, Events, Stop

UNATTENDED_LIMIT = 7 * DAY
"""How long a game that is not attended may lie without a move."""


def new_clock(state: State, events: Events, now: float, *, attended: bool) -> Clock:
    """Make the clock for a new step. A duel holds it until the player is told of their turn."""
    if not attended:
        return Clock(now + UNATTENDED_LIMIT)
    clock = Clock(now + state.time_limit)
    if DuelEvent.SECRET_WANTED in events or DuelEvent.GUESS_WANTED in events:
        return clock.held(Hold.UNTOLD, now, state.time_limit)
    return clock


def stop_at_deadline(state: State, clock: Clock, *, attended: bool) -> Stop:
    """How an overdue game ends. A player who could not be told of their turn does not lose."""
    untold = clock.holds or not (attended or state.kind.traits.private)
    return Stop.CALLED_OFF if untold else Stop.TIMED_OUT
