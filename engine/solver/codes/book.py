"""The stored four-digit strategies: their text format, and following one through a game."""

import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from engine.digits import Answer, Clue, DigitRules, History, Mode, Score

BOOK_DIGITS = 4
_CLUE_MARKS = {Clue.CORRECT: "=", Clue.MISPLACED: "~", Clue.WRONG: "x"}


@dataclass(frozen=True, slots=True)
class Node:
    """A guess, and what follows each written answer that leaves three codes or more."""

    guess: str
    replies: dict[str, "Node"] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Book:
    """One strategy file."""

    filename: str
    allowance: int
    """The number of guesses that the strategy was searched for."""
    proven: bool
    """Whether its total equals an optimum that has been proved, not only a best known result."""


SCORE = Book("score.txt", allowance=7, proven=True)
SCORE_IN_SIX = Book("score-in-six.txt", allowance=6, proven=False)
CLUES = Book("clues.txt", allowance=5, proven=False)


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
            return None  # theirs is in `peg_book`


def follow(book: Book, history: History) -> str | None:
    """Give the strategy's next guess, or None if the game has left it.

    Digits that no guess has held yet are interchangeable, so each takes its name from the player
    when it first appears. That keeps any opening, and any choice of fresh digits, in the book.
    """
    node = _load(book)
    names: dict[str, str] = {}
    for guess, answer in history:
        for stored, played in zip(node.guess, guess, strict=True):
            if stored not in names and played not in names.values():
                names[stored] = played
            if names.get(stored) != played:
                return None
        reply = node.replies.get(write_answer(answer))
        if reply is None:
            return None
        node = reply
    fresh = (digit for digit in string.digits if digit not in names.values())
    return "".join(names.get(stored) or next(fresh) for stored in node.guess)


def write_answer(answer: Answer) -> str:
    """Spell an answer as the files do: `1.2`, or `=~xx`."""
    if isinstance(answer, Score):
        return str(answer)
    return "".join(_CLUE_MARKS[clue] for clue in answer)


def write_tree(root: Node) -> str:
    """Write the opening, then an answer and a guess a line, indented one space per guess made."""

    def lines(node: Node, depth: int) -> Iterator[str]:
        for answer, reply in sorted(node.replies.items()):
            yield f"{' ' * depth}{answer} {reply.guess}\n"
            yield from lines(reply, depth + 1)

    return f"{root.guess}\n" + "".join(lines(root, 1))


def read_tree(text: str) -> Node:
    """Undo `write_tree`, skipping comment lines."""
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
