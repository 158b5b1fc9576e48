"""Stored strategies, or books, for codes of four: their format, and following one in a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import permutations

from engine.advice import guesses_left
from engine.codes.digits import DigitRules, Mode
from engine.codes.scoring import Answer, Clue, History, Score

BOOK_DIGITS = 4
_CLUE_MARKS = {Clue.CORRECT: "=", Clue.MISPLACED: "~", Clue.WRONG: "x"}


@dataclass(frozen=True, slots=True)
class Node:
    """A guess of a strategy, and the next node for each answer that leaves three codes or more."""

    guess: str
    replies: dict[str, "Node"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Book:
    """A strategy that is stored as a file in `strategies`."""

    filename: str
    allowance: int
    """The number of guesses that the strategy was searched for."""
    proven: bool
    """Whether the strategy's total of guesses over all secrets equals a proven optimum."""
    reorders: bool = False
    """Whether a game may follow the strategy with the positions in another order."""
    detour: tuple[Score, ...] | None = None
    """The first answers after which a longer allowance would permit a better strategy."""


SCORE = Book("score.txt", allowance=7, proven=True)
SCORE_IN_SIX = Book("score-in-six.txt", allowance=6, proven=False)
CLUES = Book("clues.txt", allowance=5, proven=False)
# The detour costs one guess: this book takes 5,626 in all, and the optimum without a limit 5,625.
PEGS = Book("pegs.txt", allowance=5, proven=True, reorders=True, detour=(Score(1, 1), Score(1, 1)))


def book_for(rules: DigitRules) -> Book | None:
    """Choose the strategy that suits the rules best."""
    if rules.digits != BOOK_DIGITS:
        return None
    match rules.mode:
        case Mode.SCORE:
            has_room = rules.guesses is None or rules.guesses >= SCORE.allowance
            return SCORE if has_room else SCORE_IN_SIX
        case Mode.CLUES:
            return CLUES
        case Mode.PEGS:
            return PEGS


def stored_guess(rules: DigitRules, history: History) -> str | None:
    """Give the next guess of the strategy for these rules, or None if the game has left it."""
    book = book_for(rules)
    if book is None:
        return None
    # A strategy that counts on more guesses than the rules give must not spend the last two.
    too_long = rules.guesses is not None and rules.guesses < book.allowance
    if too_long and guesses_left(rules.guesses, len(history)) in (1, 2):
        return None
    positions = range(BOOK_DIGITS)
    for order in permutations(positions) if book.reorders else [positions]:
        if guess := _follow(_load(book), history, order, rules.mode.traits.alphabet):
            return guess
    return None


def is_proven(rules: DigitRules, history: History) -> bool:
    """Whether there is a stored guess for this position, and it is known to be optimal.

    Every guess of a proven book is optimal, as a better one would improve on the book's total.
    """
    book = book_for(rules)
    if not (book and book.proven and stored_guess(rules, history)):
        return False
    if rules.guesses is not None and rules.guesses <= book.allowance:
        return rules.guesses == book.allowance
    answers = tuple(answer for _, answer in history)
    return book.detour is None or answers[: len(book.detour)] != book.detour


def _follow(node: Node, history: History, order: Sequence[int], alphabet: str) -> str | None:
    """Follow a strategy through a game, reading its guesses' positions in the given order.

    Symbols that no guess has held yet are interchangeable, so each takes its name from the player
    when it first appears. A game that opens with `5646` thus follows a book that opens with `1123`.
    """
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
    for stored in node.guess:
        if stored not in names:
            names[stored] = next(symbol for symbol in alphabet if symbol not in names.values())
    return "".join(names[node.guess[position]] for position in order)


def write_answer(answer: Answer) -> str:
    """Spell an answer as the files do: `1.2`, or `=~xx`."""
    if isinstance(answer, Score):
        return str(answer)
    return "".join(_CLUE_MARKS[clue] for clue in answer)


def read_tree(text: str) -> Node:
    """Read a strategy: its opening, then an answer and a guess a line, indented by its depth."""
    opening, *lines = (line for line in text.splitlines() if not line.startswith("#"))
    path = [Node(opening)]
    for line in lines:
        answer, guess = line.split()
        del path[len(line) - len(line.lstrip()) :]
        node = path[-1].replies[answer] = Node(guess)
        path.append(node)
    return path[0]


@cache
def _load(book: Book) -> Node:
    return read_tree((files(__package__) / "strategies" / book.filename).read_text("utf-8"))
