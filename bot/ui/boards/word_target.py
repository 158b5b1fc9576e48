"""How a codeword and its keyboard look."""

import string
from collections.abc import Sequence

from discord import ButtonStyle

from bot.ui import ids
from bot.ui.parts.components import Button, button
from bot.ui.text.formatting import dotted, numbered
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.spelling import keys
from engine.targets.word import WordView
from engine.words.screen import MASK

SHOWN_WRONG_WORDS = 12
_LONGEST_TRAIL = 30
LONGEST_HEADLINE = 11
"""The most letters that fit across a phone in large type."""


def written(guess: str) -> str:
    """A guess as it is shown. A single letter is a capital, as on its key."""
    return guess.upper() if len(guess) == 1 else guess


def is_masked(word: str) -> bool:
    return word.startswith(MASK)


def so_far(t: Language, target: WordView) -> tuple[str, bool]:
    """The word so far with the missed guesses, and whether all of the misses are shown.

    Misses are in alphabetical order, as in the order of guessing they could spell something.
    """
    words = [miss for miss in target.misses if len(miss) > 1 and not is_masked(miss)]
    whole = len(words) <= SHOWN_WRONG_WORDS
    shown = sorted(miss.upper() for miss in target.misses if len(miss) == 1)
    shown += sorted(words[-SHOWN_WRONG_WORDS:], key=keys) + ["…"] * (not whole)
    if masked := sum(map(is_masked, target.misses)):
        shown.append(t.plural("{count} wrong word", "{count} wrong words", masked))
    large = not target.revealed and len(target.pattern) <= LONGEST_HEADLINE
    misses = t("Misses: {misses}", misses=", ".join(shown) or t("none"))
    return f"{'## ' if large else ''}`{' '.join(target.pattern)}`\n{misses}", whole


def in_order(target: WordView) -> str:
    """The pattern and the guesses as they were made, so that the computer's turn can be checked."""
    guesses = [
        _entry(target, number).replace(" ", "\u00a0") for number in range(1, target.used + 1)
    ]
    left_out = ["…"] * (len(guesses) > _LONGEST_TRAIL)
    return f"`{' '.join(target.pattern)}`\n{' · '.join(left_out + guesses[-_LONGEST_TRAIL:])}"


def by_guesser(t: Language, target: WordView, guessers: Sequence[str]) -> list[str]:
    """A line for each member of a team, with their hits and their misses."""
    made: dict[str, list[str]] = {}
    for guess, name in zip(target.guesses, guessers, strict=True):
        made.setdefault(name, []).append(guess)

    def listed(sign: str, guesses: list[str]) -> str | None:
        shown = [written(each) for each in guesses if not (is_masked(each) and sign == "❌")]
        if masked := len(guesses) - len(shown):
            shown.append(t.plural("{count} wrong word", "{count} wrong words", masked))
        return f"{sign} {', '.join(shown)}" if guesses else None

    found = []
    for name, guesses in made.items():
        guesses.sort(key=lambda guess: (len(guess) > 1, keys(guess)))
        hits = listed("🟩", [guess for guess in guesses if guess not in target.misses])
        misses = listed("❌", [guess for guess in guesses if guess in target.misses])
        found.append(dotted(f"**{escape(name)}**", hits, misses))
    return found


def entries(target: WordView, guessers: Sequence[str] = ()) -> list[str]:
    """Every guess, with the name of its guesser if given: letters from A to Z, and then words."""
    names = guessers or [""] * target.used
    in_order = sorted(enumerate(target.guesses), key=lambda each: (len(each[1]) > 1, keys(each[1])))
    return [dotted(_entry(target, at + 1), names[at] and escape(names[at])) for at, _ in in_order]


def _entry(target: WordView, number: int) -> str:
    guess = target.guesses[number - 1]
    return f"{numbered(number)} {written(guess)} {'❌' if guess in target.misses else '🟩'}"


def keyboard(game_id: int, target: WordView, target_key: str) -> list[Button]:
    buttons = []
    for letter in string.ascii_lowercase:
        used = letter in target.guesses
        style = ButtonStyle.secondary
        if used:
            style = ButtonStyle.danger if letter in target.misses else ButtonStyle.success
        buttons.append(
            button(
                letter.upper(),
                ids.PlayGuess(game_id, letter, target_key),
                style=style,
                disabled=used,
            )
        )
    return buttons
