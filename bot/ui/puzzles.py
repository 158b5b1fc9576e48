"""The part of a board that shows its puzzle, whichever kind of game it is in."""

from collections.abc import Sequence
from typing import assert_never

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import code_puzzle, paging, word_puzzle
from bot.ui.formatting import dotted, lines, small
from bot.ui.ids import Action
from bot.ui.language import Language
from bot.ui.parts import BLUE, Button, Post, button, card
from engine.codes import CodeRules, CodeView
from engine.digits import Mode
from engine.puzzles import PuzzleView, Rules
from engine.text import WORD_LENGTHS
from engine.wordlists import DICTIONARIES, DICTIONARY_LENGTHS
from engine.words import WordRules, WordView

_SPARE = 80  # characters, for the line that counts the guesses left out


def by_secret(rules: Rules, *, code: str, codeword: str) -> str:
    """Choose between two whole sentences, as the noun changes the words around it."""
    match rules:
        case CodeRules():
            return code
        case WordRules():
            return codeword
        case _:
            assert_never(rules)


def size(t: Language, puzzle: PuzzleView) -> str:
    match puzzle:
        case CodeView():
            return t.plural("{count} digit", "{count} digits", puzzle.rules.digits)
        case WordView():
            return t.plural("{count} letter", "{count} letters", len(puzzle.pattern))
        case _:
            assert_never(puzzle)


def dictionary(rules: Rules) -> str | None:
    return DICTIONARIES[rules.language].name if rules.language else None


def secret_shape(t: Language, rules: Rules) -> str:
    """What a setter may choose."""
    match rules:
        case CodeRules():
            return t("{digits} different digits.", digits=rules.digits)
        case WordRules(language=None):
            return t("{least} to {most} letters.", least=WORD_LENGTHS[0], most=WORD_LENGTHS[-1])
        case WordRules():
            return t(
                "A real word of {least} to {most} letters ({language}).",
                least=DICTIONARY_LENGTHS[0],
                most=DICTIONARY_LENGTHS[-1],
                language=dictionary(rules),
            )
        case _:
            assert_never(rules)


def codes(t: Language, rules: CodeRules) -> str:
    if rules.mode is Mode.SCORE:
        return t("Codes of {digits} different digits, answered with a score", digits=rules.digits)
    return t(
        "Codes of {digits} different digits, answered with a clue per position", digits=rules.digits
    )


def scoring(t: Language, puzzle: PuzzleView) -> str:
    """What a turn of a duel or a round of a race earns."""
    if puzzle.rules.has_solver:
        return t("Breaking it earns 100 points, and 10 for each guess left.")
    return t("You earn up to 100 points, for the share of the word that you reveal.")


def reveal(t: Language, rules: Rules, secret: str | None) -> str:
    return by_secret(
        rules,
        code=t("The code was `{secret}`.", secret=secret),
        codeword=t("The word was `{secret}`.", secret=secret),
    )


def puzzle_card(
    t: Language,
    game_id: int,
    puzzle: PuzzleView,
    above: str,
    below: str,
    buttons: Sequence[Button],
    *,
    guessers: Sequence[str] = (),
    turn: int = 0,
    colour: int = BLUE,
) -> Post:
    """A card with a puzzle in the middle, which gets whatever room the rest leaves it."""
    match puzzle:
        case CodeView():
            room = paging.CARD_ROOM - paging.width(above + below) - _SPARE
            middle, whole = code_puzzle.latest(t, puzzle, guessers, room)
        case WordView():
            middle, whole = word_puzzle.so_far(t, puzzle)
        case _:
            assert_never(puzzle)
    if not whole:
        buttons = [*buttons, all_guesses_button(t, game_id, turn)]
    return card(lines(above, middle, below), buttons, colour)


def status(t: Language, puzzle: PuzzleView) -> str:
    """What stands under a puzzle in play."""
    match puzzle:
        case CodeView():
            return lines(_guesses_left(t, puzzle), code_puzzle.notes(t, puzzle))
        case WordView():
            # Always the same lines, so that the keys do not move under the player's thumb.
            return lines(
                dotted(_guesses_left(t, puzzle), size(t, puzzle)),
                small(
                    t("Tap a letter, or **Guess** the word. Even a correct letter uses a guess.")
                ),
            )
        case _:
            assert_never(puzzle)


def guesses_page(
    t: Language, game: GameView, turn: int, guessers: Sequence[str], number: int
) -> Post:
    match puzzle := game.state.puzzle_of(turn):
        case CodeView():
            entries = code_puzzle.entries(puzzle, guessers)
        case WordView():
            entries = word_puzzle.entries(puzzle, guessers)
        case _:
            assert_never(puzzle)
    return paging.page(t, t("All guesses"), entries, number, Action.GUESSES, game.id, turn)


def all_guesses_button(t: Language, game_id: int, turn: int) -> Button:
    return button(t("All guesses"), Action.GUESSES, game_id, turn)


def guess_buttons(t: Language, game: GameView) -> list[Button]:
    puzzle, mark = game.state.puzzle, game.state.mark
    keys = word_puzzle.keyboard(game.id, puzzle, mark) if isinstance(puzzle, WordView) else []
    # A private board changes only when its player acts, so it may be a round behind.
    target = (game.id, mark) if game.private and mark else (game.id,)
    return [*keys, button(t("Guess"), Action.OPEN_GUESS, *target, style=ButtonStyle.primary)]


def _guesses_left(t: Language, puzzle: PuzzleView) -> str:
    if puzzle.left is None:
        return t.plural(
            "**{count} guess** so far, no limit",
            "**{count} guesses** so far, no limit",
            puzzle.used,
        )
    return f"**{t.plural('{count} guess left', '{count} guesses left', puzzle.left)}**"
