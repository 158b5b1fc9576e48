"""Codes of digits or pegs: the modes, their rules, picking a secret and reading a guess."""

import secrets
import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.codes.scoring import Answer, History, clues, pegs, score
from engine.errors import Refusal, require_between
from engine.phrases import N_
from engine.text import as_digits

CODE_LENGTHS = range(3, 10)
DEFAULT_DIGITS = 4
ALLOWANCES = range(1, 101)
NO_LIMIT = 0
"""What a player types as `guesses` for a game without a limit."""
GUESS_CHOICES = range(NO_LIMIT, ALLOWANCES.stop)
MAX_GUESSES = 500
"""The number of guesses at which even a game without a limit ends."""


PEG_EMOJI = {"1": "🔴", "2": "🔶", "3": "⭐", "4": "💚", "5": "🟦", "6": "🍇"}
"""Each kind of peg has a shape and a colour of its own."""
# A form does not turn these names into emoji, as the chat box does.
_PEG_NAMES = "red_circle large_orange_diamond star green_heart blue_square grapes"


class Mode(StrEnum):
    """A way to play with a code. `traits` says all that sets one apart."""

    SCORE = "score"
    CLUES = "clues"
    PEGS = "pegs"

    @cached_property
    def traits(self) -> "ModeTraits":
        match self:
            case Mode.SCORE:
                par = {3: 6, 4: 6, 5: 7, 6: 8, 7: 9, 8: 10, 9: 11}
                return ModeTraits(string.digits, False, score, par, 10, solo_guesses=None)
            case Mode.CLUES:
                par = dict.fromkeys(CODE_LENGTHS, 6)
                return ModeTraits(string.digits, False, clues, par, 5, solo_guesses=NO_LIMIT)
            case Mode.PEGS:
                return ModeTraits("".join(PEG_EMOJI), True, pegs, {4: 7}, 10, 10, PEG_EMOJI)


class ModeTraits(NamedTuple):
    """What a mode's codes are made of, how a guess is answered, and what a win is worth."""

    alphabet: str
    repeats: bool
    """Whether a symbol may appear twice in a code."""
    judge: Callable[[str, str], Answer]
    """The function that answers a guess. It takes the secret and then the guess."""
    par: Mapping[int, int]
    """Maps each length that a code may have to the guesses in which a careful player wins."""
    point_factor: int
    solo_guesses: int | None
    """The guesses that a solo game allows by default. None means the server's setting, or par."""
    pictures: Mapping[str, str] = {}
    """The emoji that stands for each symbol, in a mode that has any. Players may paste them."""


@dataclass(frozen=True, slots=True, init=False)
class DigitRules:
    """The terms of a digit game. `guesses=None` means no limit."""

    mode: Mode
    digits: int
    guesses: int | None

    def __init__(
        self, mode: str = Mode.SCORE, digits: int = DEFAULT_DIGITS, guesses: int | None = None
    ) -> None:
        if mode not in tuple(Mode):
            raise Refusal("The mode must be score, clues or pegs.")
        require_digits(digits)
        if digits not in Mode(mode).traits.par:
            raise Refusal("A code of pegs is always four long. Leave out `digits`.")
        if guesses is not None:
            require_guesses(guesses)
        object.__setattr__(self, "mode", Mode(mode))
        object.__setattr__(self, "digits", digits)
        object.__setattr__(self, "guesses", guesses)

    @property
    def par(self) -> int:
        """The guesses in which a player who heeds every answer usually wins."""
        return self.mode.traits.par[self.digits]


def require_digits(digits: int) -> None:
    message = N_("Digits must be a whole number from {least} to {most}.")
    require_between(digits, CODE_LENGTHS, message)


def require_guesses(guesses: int, allowed: range = ALLOWANCES) -> None:
    require_between(guesses, allowed, N_("Guesses must be a whole number from {least} to {most}."))


def guesses_left(allowed: int | None, used: int) -> int | None:
    """The guesses that may still be made. None where there is no limit."""
    return None if allowed is None else allowed - used


def answer(mode: Mode, secret: str, guess: str) -> Answer:
    """Answer a guess as `mode` does."""
    return mode.traits.judge(secret, guess)


def contradicted(clues: History, code: str, mode: Mode = Mode.SCORE) -> int | None:
    """The index, from 0, of the first answer that `code` contradicts, or None if it fits all."""
    wrong = (at for at, (guess, given) in enumerate(clues) if answer(mode, code, guess) != given)
    return next(wrong, None)


def new_secret(rules: DigitRules, random: Random | None = None) -> str:
    """Pick a code, by the operating system's randomness unless another source is given."""
    traits, random = rules.mode.traits, random or secrets.SystemRandom()
    pick = random.choices if traits.repeats else random.sample
    return "".join(pick(traits.alphabet, k=rules.digits))


def pegs_as_digits(text: str) -> str:
    """Put each peg's digit in place of its emoji, or of that emoji's name."""
    for (digit, emoji), name in zip(PEG_EMOJI.items(), _PEG_NAMES.split(), strict=True):
        text = text.replace(emoji, digit).replace(f":{name}:", digit)
    return text


def parse_guess(text: str, rules: DigitRules) -> str:
    """Read typed text as a code, or raise a `Refusal` that names what is wrong with it."""
    match rules.mode:
        case Mode.SCORE | Mode.CLUES:
            return _parse_digits(text, rules.digits)
        case Mode.PEGS:
            return _parse_pegs(text, rules.digits)


def _parse_digits(text: str, length: int) -> str:
    code = as_digits(text)
    if code is None:
        raise Refusal("A code has only digits, 0 to 9. Try again with nothing else in it.")
    if len(code) != length:
        raise Refusal(
            "That has the wrong length. Type {digits} digits, not {typed}.",
            digits=length,
            typed=len(code),
        )
    if len(set(code)) < len(code):
        raise Refusal("No digit may appear twice. Try {digits} different digits.", digits=length)
    return code


def _parse_pegs(text: str, length: int) -> str:
    code = as_digits(pegs_as_digits(text))
    if code is None or not set(code) <= PEG_EMOJI.keys():
        raise Refusal("The pegs are 1 to 6. Type four of those, or paste their emoji.")
    if len(code) != length:
        raise Refusal("That has the wrong length. Type four pegs, not {typed}.", typed=len(code))
    return code
