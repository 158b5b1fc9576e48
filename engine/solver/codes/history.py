"""Checking a history that a caller hands to the solver."""

from collections.abc import Iterable, Sequence

from engine.codes.digits import DigitRules, Mode
from engine.codes.scoring import Answer, Clue, History, Score
from engine.errors import Refusal


def read_history(rules: DigitRules, history: Iterable[object]) -> History:
    """Return the history with every answer in its proper type, or refuse it.

    Lists and plain strings, such as JSON gives back, are accepted as answers.
    """
    moves: list[tuple[str, Answer]] = []
    for number, move in enumerate(history, start=1):
        if is_solved(moves):
            raise Refusal(f"The code was already found at guess {number - 1}. Remove what follows.")
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise Refusal(f"Entry {number} of the history must be a guess and its answer.")
        guess, answer = _read_guess(move[0], rules, number), move[1]
        match rules.mode:
            case Mode.SCORE | Mode.PEGS:
                moves.append((guess, _read_score(answer, rules.digits, number)))
            case Mode.CLUES:
                moves.append((guess, _read_clues(answer, rules.digits, number)))
    return tuple(moves)


def read_open_history(rules: DigitRules, history: Iterable[object]) -> History:
    """Read the history of a game that still needs a guess."""
    moves = read_history(rules, history)
    if is_solved(moves):
        raise Refusal("That code is already found. Start a new game to play on.")
    return moves


def is_solved(history: History) -> bool:
    """Whether the last guess was the code."""
    if not history:
        return False
    guess, answer = history[-1]
    return answer in (Score(len(guess), 0), (Clue.CORRECT,) * len(guess))


def _read_guess(guess: object, rules: DigitRules, number: int) -> str:
    alphabet, repeats = rules.mode.traits.alphabet, rules.mode.traits.repeats
    if isinstance(guess, str) and len(guess) == rules.digits:
        used = set(guess)
        if used <= set(alphabet) and (repeats or len(used) == len(guess)):
            return guess
    symbols = f"pegs, each from 1 to {alphabet[-1]}" if repeats else "different digits"
    raise Refusal(f"Guess {number} must be a string of {rules.digits} {symbols}.")


def _read_score(answer: object, length: int, number: int) -> Score:
    match answer:
        case [int(exact), int(misplaced)] if 0 <= exact <= exact + misplaced <= length:
            return Score(exact, misplaced)
    raise Refusal(
        f"Answer {number} must be a score: the exact and the misplaced count, "
        f"together at most {length}."
    )


def _read_clues(answer: object, length: int, number: int) -> tuple[Clue, ...]:
    known = tuple(Clue)
    if isinstance(answer, Sequence) and len(answer) == length and all(c in known for c in answer):
        return tuple(map(Clue, answer))
    raise Refusal(f"Answer {number} must be {length} clues, each correct, misplaced or wrong.")
