"""The stored strategy for pegs, and following it through a game."""

from functools import cache
from importlib.resources import files
from itertools import permutations

from engine.digits import History, Score
from engine.solver.codes.book import Book, Node, read_tree, write_answer
from engine.solver.codes.peg_candidates import KINDS, PEGS

PEGS_BOOK = Book("pegs.txt", allowance=5, proven=True)
DETOUR = (Score(1, 1), Score(1, 1))
"""After these first answers the strategy spends one guess more than it would if six were allowed.

That is the whole gap between its 5,626 guesses and the optimum without a limit, 5,625.
"""


def follow(history: History) -> str | None:
    """Give the strategy's next guess, or None if the game has left it.

    The strategy holds with the kinds renamed and the positions in any order, so a game that opens
    with `5646` stays in one that opens with `1123`.
    """
    guesses = (_follow_in(order, history) for order in permutations(range(PEGS)))
    return next(filter(None, guesses), None)


def is_proven(history: History, allowance: int | None) -> bool:
    """Whether the strategy's guess is known to be optimal, in a position that it holds.

    A better branch would make a better tree than the published optimum.
    """
    if allowance is not None and allowance <= PEGS_BOOK.allowance:
        return allowance == PEGS_BOOK.allowance
    return tuple(answer for _, answer in history[: len(DETOUR)]) != DETOUR


def _follow_in(order: tuple[int, ...], history: History) -> str | None:
    """Follow the strategy with its positions in this order, naming each kind as it is first met."""
    node = _load()
    names: dict[str, str] = {}
    for guess, answer in history:
        for position, played in zip(order, guess, strict=True):
            stored = node.guess[position]
            if stored not in names and played not in names.values():
                names[stored] = played
            if names.get(stored) != played:
                return None
        reply = node.replies.get(write_answer(answer))
        if reply is None:
            return None
        node = reply
    unnamed = [kind for kind in KINDS if kind not in names]
    fresh = [kind for kind in KINDS if kind not in names.values()]
    names.update(zip(unnamed, fresh, strict=True))
    return "".join(names[node.guess[position]] for position in order)


@cache
def _load() -> Node:
    return read_tree((files(__package__) / "strategies" / PEGS_BOOK.filename).read_text("utf-8"))
