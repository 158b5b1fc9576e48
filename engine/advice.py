"""Hints and reviews as values. They are outside `engine.solver`, so showing one loads no numpy."""

from dataclasses import dataclass
from enum import StrEnum

from engine.steps import Finding

TOP_MARK = 99
"""The highest skill that a review gives a guess."""
SOUND_SKILL = 80
"""A guess with at least this skill is no fault, even if it could not have been the code."""
MAX_LISTED = 10
"""The secrets that still fit are listed once they are this few."""
HIDDEN = "_"
"""Stands in a word's pattern for a letter that is not yet shown."""


class Level(StrEnum):
    """How well the computer breaks codes and words."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class WordPosition:
    """What everyone can see of a word being broken.

    It is written "in keys": with the letters a to z alone, so that `año` is `ano`.
    """

    length: int
    history: tuple[tuple[str, str], ...]
    """Each guess, a letter or a whole word, with the pattern after it: `("a", "_a_a_a")`."""
    allowance: int | None
    accents: tuple[tuple[int, str], ...] = ()
    """The positions that show an accent or a ligature, each with its letter: `(3, "ñ")`."""

    @property
    def shown_accents(self) -> list[tuple[int, str]]:
        """List the accents that the guesses so far have uncovered."""
        return [(place, letter) for place, letter in self.accents if self.pattern[place] != HIDDEN]

    @property
    def pattern(self) -> str:
        return self.history[-1][1] if self.history else HIDDEN * self.length

    @property
    def solved(self) -> bool:
        return HIDDEN not in self.pattern

    @property
    def tried(self) -> frozenset[str]:
        return frozenset(guess for guess, _ in self.history)

    @property
    def left(self) -> int | None:
        return guesses_left(self.allowance, len(self.history))


def guesses_left(allowance: int | None, used: int) -> int | None:
    """Count the guesses still allowed. None means no limit, as does play past the allowance."""
    return None if allowance is None or used >= allowance else allowance - used


class Reason(StrEnum):
    """What can truly be said for a suggested guess at a word."""

    LIKELIEST = "likeliest"
    """The guess wins if the codeword is the likeliest of the words that fit."""
    MAY_WIN = "may_win"
    """The guess wins for a word that fits, but another such word is commoner."""
    TELLS_MOST = "tells_most"
    """The guess is a letter, and no other letter gives more information."""
    NARROWS = "narrows"
    """The guess tells the words apart, and was chosen for how the game goes on from there."""
    SPELLS_OUT = "spells_out"
    """The guess is a letter of the likeliest word, which the bot may not suggest whole."""
    NOTHING_FITS = "nothing_fits"
    """The dictionary has no word that fits, so the guess is merely a common letter."""


@dataclass(frozen=True, slots=True)
class Hint:
    """How many codes or words fit every answer so far, and what to try next."""

    possible: int
    guess: str
    optimal: bool
    """True only where it is proved that no other guess does better."""
    reason: Reason = Reason.NARROWS
    worst: int = 0
    """The most secrets that can be left after `guess`. A win leaves none."""
    listed: tuple[str, ...] = ()
    """The secrets that fit, if they are few. Words that the bot may not say are left out."""
    findings: tuple[Finding, ...] = ()
    """What is certain of a code beyond what its board shows, the most useful first."""


@dataclass(frozen=True, slots=True)
class ReviewedGuess:
    """A guess in a review, with how many secrets were possible `before` and `after` it."""

    guess: str
    before: int
    after: int
    contradicts: int | None
    """The number, from 1, of the first earlier guess whose answer had ruled this code out."""
    solver_guess: str
    skill: int
    luck: int | None
    """How lucky the answer was, in percent. None if it was certain, as with one code left."""
    worst: int = 0
    """The most secrets that the guess could have left. A win leaves none."""
    solver_worst: int = 0
    listed: tuple[str, ...] = ()
    """The secrets left `after` it, if they are few. Words that the bot may not say are left out."""


class Lesson(StrEnum):
    """The one thing that would most have improved a game."""

    FINISH = "finish"
    """Only one code was left, and another was tried."""
    HEED_ANSWERS = "heed_answers"
    """A guess that an earlier answer had ruled out also taught little."""
    SPLIT_BETTER = "split_better"
    """A guess could have been the code, but told the remaining codes apart poorly."""
    GO_FOR_IT = "go_for_it"
    """Another guess had a far better chance of breaking the word at once."""
    GOT_AWAY = "got_away"
    """A guess was weak, but its answer happened to make up for that."""
    KEEP_GOING = "keep_going"
    """The play was sound, but ended before the code was found."""
    ONE_LEFT = "one_left"
    """The game was given up or ran out when only one code was left."""
    TOO_FEW = "too_few"
    """There was a single guess, won or not, which is too little to judge."""
    WELL_PLAYED = "well_played"


@dataclass(frozen=True, slots=True)
class Review:
    """The review of a finished game. For a very long game, `guesses` holds only the first ones."""

    guesses: tuple[ReviewedGuess, ...]
    lesson: Lesson
    lesson_guess: int | None
    """The number, from 1, of the guess that the lesson is about."""
