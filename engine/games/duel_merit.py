"""What decides a duel that is played out: its points, and then each `TieBreak` in order."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.duel_view import Need, TieBreak, round_of, setter_of
from engine.targets import Target


class Merit(NamedTuple):
    """How well one seat has done. The greater wins, as tuples compare."""

    points: int = 0
    broken: int = 0
    minus_guesses: int = 0
    """The guesses that the broken secrets took, as a negative number."""
    firsts: int = 0


def merits(targets: Sequence[Target], opener: int, finished: Sequence[int]) -> list[Merit]:
    """Each seat's merit. `finished` has the turns in the order that they ended, if that counts."""
    first_in = {round_of(turn): turn for turn in reversed(finished) if targets[turn].solved}
    found = []
    for seat in (0, 1):
        own = {turn: each for turn, each in enumerate(targets) if setter_of(turn, opener) != seat}
        points = sum(each.duel_points for each in own.values() if each.over)
        broken = [len(each.guesses) for each in own.values() if each.solved]
        found.append(Merit(points, len(broken), -sum(broken), len(own.keys() & first_in.values())))
    return found


def tie_break(one: Merit, another: Merit) -> TieBreak | None:
    """What tells two merits apart, if their points do not."""
    differing = (by for by, a, b in zip((None, *TieBreak), one, another, strict=True) if a != b)
    return next(differing, None)


def need(own: Merit, rival: Merit, last: Target, *, is_first: bool) -> Need:
    """What the one player who is still guessing, at the `last` code, needs."""
    if_broken = {
        used: Merit(
            own.points + last.rules.target(last.secret, (last.secret,) * used).duel_points,
            own.broken + 1,
            own.minus_guesses - used,
            own.firsts + is_first,
        )
        for used in range(len(last.guesses) + 1, (last.rules.guesses or 0) + 1)
    }
    within = max((used for used, merit in if_broken.items() if merit > rival), default=0)
    return Need(within, can_draw=rival in if_broken.values(), is_ahead=own > rival)
