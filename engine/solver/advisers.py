"""One way to ask the solver about any target. It is given a public view, never a secret."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from random import Random

from engine.advice import Hint, Level, Review, WordPosition
from engine.solver.codes import hints, opponent, review
from engine.solver.dictionary.shelves import accents_of
from engine.solver.words import hints as word_hints
from engine.solver.words import opponent as word_opponent
from engine.solver.words import review as word_review
from engine.solver.words.lexicon import Lexicon
from engine.solver.words.word_filter import as_written
from engine.spelling import keys
from engine.targets import TargetView
from engine.targets.code import CodeView
from engine.targets.word import WordView


@dataclass(frozen=True, slots=True)
class Adviser:
    """The three things that the solver can be asked about one position."""

    hint: Callable[[], Hint]
    review: Callable[[], Review]
    guess: Callable[[Level, Random], str]


def adviser_for(
    target: TargetView, lexicon: Callable[[str], Lexicon], blocked: Container[str]
) -> Adviser:
    """Make the adviser for a code or a word. `lexicon` gives a language's dictionary.

    `blocked` holds the words never to suggest whole, in lower case and with their accents.
    """
    match target:
        case CodeView(rules=rules, history=history):
            return Adviser(
                hint=lambda: hints.hint(rules, history),
                review=lambda: review.review(rules, history, target.revealed),
                guess=lambda level, random: opponent.choose_guess(level, rules, history, random),
            )
        case WordView():
            assert target.rules.language, "free letters are in no dictionary"
            words = lexicon(target.rules.language)
            position = replace(target.position, accents=accents_of(target.pattern))
            return Adviser(
                hint=lambda: word_hints.hint(words, position, blocked),
                review=lambda: _word_review(words, target, position, blocked),
                guess=lambda level, random: as_written(
                    words,
                    position,
                    word_opponent.choose_guess(level, words, position, blocked, random),
                ),
            )


def _word_review(
    words: Lexicon, target: WordView, position: WordPosition, blocked: Container[str]
) -> Review:
    """Review a word, with the guesses and the solver's choices as they are written."""
    revealed = keys(target.revealed) if target.revealed else None
    found = word_review.review(words, position, blocked, revealed)
    steps = []
    for step, typed in zip(found.guesses, target.guesses, strict=False):
        written = words.written(typed)
        guess = written if written and len(written) == len(typed) else typed
        same = keys(step.solver_guess.lower()) == step.guess
        steps.append(replace(step, guess=guess, solver_guess=guess if same else step.solver_guess))
    return replace(found, guesses=tuple(steps))
