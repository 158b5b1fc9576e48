"""The part of a board that shows its target, whichever kind of game it is in."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import code_target, word_target
from bot.ui.parts import paging
from bot.ui.parts.components import BLUE, Button, Post, button, card
from bot.ui.text.formatting import dotted, lines, small
from bot.ui.text.labels import mode_name, track_name
from bot.ui.text.language import Language
from engine.codes.digits import Mode
from engine.kinds import Kind
from engine.phrases import N_
from engine.records.progress import Track
from engine.targets import Rules, TargetView
from engine.targets.code import CodeRules, CodeView
from engine.targets.word import WordRules, WordView
from engine.text import WORD_LENGTHS
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS

_SPARE = 220  # characters kept for the line that counts the guesses left out, and for a ping
_MOST_IN_FORM = 40  # the guesses with nine clues each that a phone shows in a form's three texts
_SPARE_IN_FORM = 300  # characters kept for that line, and for those under the guesses


def by_secret(rules: Rules, *, code: str, codeword: str) -> str:
    """Pick the sentence for a code or for a codeword. Translations need each one whole."""
    match rules:
        case CodeRules():
            return code
        case WordRules():
            return codeword


def subject(t: Language, rules: Rules) -> str:
    """Name a game's mode, with its code's length or its dictionary."""
    if isinstance(rules, CodeRules):
        return track_name(t, Track.of(Kind.SOLO, rules))
    return dotted(mode_name(t, rules.mode), dictionary(rules))


def dictionary(rules: Rules) -> str | None:
    return DICTIONARIES[rules.language].name if rules.language else None


def secret_shape(t: Language, rules: Rules) -> str:
    """The sentence that tells a setter what their secret may be."""
    match rules:
        case CodeRules():
            return f"{code_target.shape(t, rules)}."
        case WordRules(language=None):
            return t("{least} to {most} letters.", least=WORD_LENGTHS[0], most=WORD_LENGTHS[-1])
        case WordRules():
            return t(
                "A real word of {least} to {most} letters ({language}).",
                least=DICTIONARY_LENGTHS[0],
                most=DICTIONARY_LENGTHS[-1],
                language=dictionary(rules),
            )


def codes(t: Language, rules: CodeRules) -> str:
    """Describe the codes of a race, for its card."""
    match rules.mode:
        case Mode.SCORE:
            text = N_("Codes of {digits} different digits, answered with a score")
        case Mode.CLUES:
            text = N_("Codes of {digits} different digits, answered with a clue per position")
        case Mode.PEGS:
            text = N_(
                "Codes of {digits} pegs of six kinds, which may repeat, answered with a score"
            )
    return t(text, digits=rules.digits)


def scoring(t: Language, target: TargetView) -> str:
    """The sentence that says how a duel's turn or a race's round earns points."""
    if target.rules.has_solver:
        return t("Breaking it earns 100 points, and 10 for each guess left.")
    return t("You earn up to 100 points, for the share of the word that you reveal.")


def reveal(t: Language, rules: Rules, secret: str | None) -> str:
    said = by_secret(
        rules,
        code=t("The code was `{secret}`.", secret=secret),
        codeword=t("The word was `{secret}`.", secret=secret),
    )
    # Pegs get a line of their own, as a phone would break them after the sentence.
    return lines(said, code_target.pictured(rules.mode, secret or ""))


def target_card(
    t: Language,
    game_id: int,
    target: TargetView,
    above: str,
    below: str,
    buttons: Sequence[Button],
    *,
    guessers: Sequence[str] = (),
    turn: int = 0,
    colour: int = BLUE,
) -> Post:
    """A card with a target in the middle, which gets whatever room the rest leaves it."""
    room = paging.CARD_ROOM - paging.width(above + below) - _SPARE
    match target:
        case CodeView():
            middle, whole = code_target.latest(t, target, guessers, room)
        case WordView():
            middle, whole = word_target.so_far(t, target)
            if guessers and target.revealed:
                each = word_target.by_guesser(t, target, guessers)
                shown = paging.fitting(each, room - paging.width(middle))
                middle, whole = lines(middle, *each[:shown]), whole and shown == len(each)
    if not whole:
        buttons = [*buttons, all_guesses_button(t, game_id, turn)]
    return card(lines(above, middle, below), buttons, colour)


def status(t: Language, game: GameView, target: TargetView, points: str | None = None) -> str:
    """The lines under a target in play: the guesses left, what is known, and the legend.

    The legend is dropped after the first guess. A novice keeps it, and also gets `points`.
    """
    guesser = game.state.guesser
    guessers = game.seats if guesser is None else [game.seats[guesser]]
    explain = not target.used or any(seat.novice for seat in guessers)
    points = points if target.used else None
    match target:
        case CodeView():
            known = code_target.known(t, target)
            facts = lines(_guesses_left(t, target), known, code_target.key(target.rules))
            legend = code_target.legend(t, target)
        case WordView():
            facts = dotted(
                _guesses_left(t, target),
                t.plural("{count} letter", "{count} letters", len(target.pattern)),
            )
            legend = t("Tap a letter, or **Guess** the word. Even a correct letter uses a guess.")
    explained = lines(small(legend), small(points)) if explain else None
    return lines(facts, explained, typing_tip(t, game))


def opening(t: Language, target: TargetView) -> str | None:
    """What a duellist or a racer must know before their first guess at a code."""
    if target.used or not isinstance(target, CodeView):
        return None
    match target.rules.mode:
        case Mode.SCORE | Mode.CLUES:
            return t("No digit repeats.")
        case Mode.PEGS:
            return t("4 pegs, which may repeat.")


def typing_tip(t: Language, game: GameView) -> str | None:
    return small(t("Just type your guess.")) if game.destination.is_bots_dm else None


def so_far(t: Language, target: TargetView, room: int) -> str:
    """The latest guesses that fit in the guess form, which hides the board on a phone."""
    match target:
        case CodeView():
            listed = code_target.latest(t, target, (), room - _SPARE_IN_FORM, _MOST_IN_FORM)[0]
            known = code_target.known(t, target)
            return lines(listed, _guesses_left(t, target), known, code_target.key(target.rules))
        case WordView():
            return lines(word_target.so_far(t, target)[0], _guesses_left(t, target))


def guesses_page(
    t: Language, game: GameView, turn: int, guessers: Sequence[str], number: int | None
) -> Post:
    match target := game.state.target_of(turn):
        case CodeView():
            entries = code_target.entries(target, guessers)
        case WordView():
            entries = word_target.entries(target, guessers)
    return paging.page(t, t("All guesses"), entries, number, partial(ids.AllGuesses, game.id, turn))


def all_guesses_button(t: Language, game_id: int, turn: int) -> Button:
    return button(t("All guesses"), ids.AllGuesses(game_id, turn))


def guess_buttons(t: Language, game: GameView) -> list[Button]:
    target, target_key = game.state.target, game.state.target_key
    keys = word_target.keyboard(game.id, target, target_key) if isinstance(target, WordView) else []
    # A private board changes only when its player acts, so it may be a round behind.
    guess = ids.OpenGuess(game.id, target_key if game.private and target_key else None)
    # Where both duellists guess at once, the other's move is no reason to hold a form back.
    if not game.destination.can_post and not game.private and not game.is_played_at_once:
        guess = ids.OpenGuess(game.id, "", game.version)
    return [*keys, button(t("Guess"), guess, style=ButtonStyle.primary)]


def _guesses_left(t: Language, target: TargetView) -> str:
    if target.left is None:
        return t.plural(
            "**{count} guess** so far, no limit",
            "**{count} guesses** so far, no limit",
            target.used,
        )
    return f"**{t.plural('{count} guess left', '{count} guesses left', target.left)}**"
