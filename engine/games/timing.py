"""Which clock a game runs on, and what happens when its time is up.

A game is `attended` where the bot is present, and so can tell a player that it is their turn.
"""

from engine.clock import Clock, Hold
from engine.games.contract import State
from engine.kinds import DAY, Stop

UNATTENDED_LIMIT = 7 * DAY
"""How long a game that is not attended may lie without a move."""


def new_clock(state: State, untold: tuple[int, ...], now: float, *, attended: bool) -> Clock:
    """Make the clock for a new step. It is held until the `untold` seats know of their turn."""
    clock = Clock(now + (state.time_limit if attended else UNATTENDED_LIMIT))
    return clock.held(Hold.UNTOLD.on(*untold), now, state.time_limit) if untold else clock


def without_idle_holds(clock: Clock, state: State, now: float) -> Clock:
    """Lift the holds of the seats that have done their part, as nobody waits for those."""
    return clock.held_only_by(Hold.ANY.on(*state.waiting_for) | Hold.UNSHOWN, now)


def stop_at_deadline(state: State, clock: Clock, *, attended: bool) -> Stop:
    """How an overdue game ends. A player who could not be told of their turn does not lose."""
    untold = clock.holds or not (attended or state.kind.traits.private)
    return Stop.CALLED_OFF if untold else Stop.TIMED_OUT
