"""Turning the mode and the options that a player asked for into rules."""

from dataclasses import dataclass, replace

from engine.codes.digits import DEFAULT_DIGITS, GUESS_CHOICES, Mode, require_guesses
from engine.errors import Refusal
from engine.phrases import ENGLISH
from engine.targets import Rules
from engine.targets.code import CodeRules
from engine.targets.word import WordMode, WordRules

AnyMode = Mode | WordMode


@dataclass(frozen=True, slots=True)
class GameDefaults:
    """The settings that apply to options which a player leaves out. `guesses=None` means par."""

    digits: int = DEFAULT_DIGITS
    guesses: int | None = None
    language: str = ENGLISH
    free_words: bool = True


def rules_for(mode: AnyMode, digits: int | None, defaults: GameDefaults) -> Rules:
    """The rules of a mode, with no limit on guesses yet."""
    if isinstance(mode, Mode):
        lengths = mode.traits.par
        usual_length = defaults.digits if defaults.digits in lengths else min(lengths)
        return CodeRules(mode, usual_length if digits is None else digits)
    if digits is not None:
        raise Refusal(
            "The `digits` option is for `score` and `clues`. Remove it, or play one of those."
        )
    return WordRules(None, defaults.language if mode is WordMode.DICTIONARY else None)


def solo_rules(
    mode: AnyMode, digits: int | None, guesses: int | None, defaults: GameDefaults
) -> Rules:
    """The rules of a solo game, where `guesses` may be `NO_LIMIT`, or None for the default."""
    rules = rules_for(mode, digits, defaults)
    if guesses is not None:
        require_guesses(guesses, GUESS_CHOICES)
    elif isinstance(mode, Mode):
        guesses = defaults.guesses if mode.traits.solo_guesses is None else mode.traits.solo_guesses
    return replace(rules, guesses=rules.par if guesses is None else guesses or None)
