"""The forms for a guess and for a secret."""

from typing import Any

from discord import ui

from bot.play.views import GameView
from bot.ui.duel_words import secret_noun
from bot.ui.ids import Action, custom_id
from bot.ui.words import marks
from engine.digits import ALLOWANCES, Mode
from engine.duel import DuelView
from engine.puzzles import CodeView, WordView
from engine.text import MAX_INPUT
from engine.words import SPARE_GUESSES, WORD_LENGTHS

MAX_DESCRIPTION = 100


def guess_form(game: GameView) -> ui.Modal:
    state = game.state
    puzzle = state.turns[-1].puzzle if isinstance(state, DuelView) else state.puzzle
    if isinstance(puzzle, WordView):
        field = _field("guess", "A letter, or the whole word", " ".join(puzzle.pattern))
    else:
        field = _field("guess", f"{puzzle.rules.digits} different digits", _latest(puzzle))
    return _form("Your guess", custom_id(Action.SUBMIT_GUESS, game.id), field)


def secret_form(game: GameView) -> ui.Modal:
    terms = game.duel.terms
    shape = f"{WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters."
    if terms.rules:
        shape = f"{terms.digits} different digits."
    fields = [_field("secret", f"Your {secret_noun(terms)}", f"{shape} Nobody else sees this.")]
    if terms.guesses is None:
        advice = f"{ALLOWANCES[0]} to {ALLOWANCES[-1]}. Its length plus {SPARE_GUESSES} is fair."
        fields.append(_field("guesses", "Guesses you allow", advice))
    return _form("Set secret", custom_id(Action.SUBMIT_SECRET, game.id), *fields)


def submitted(data: Any) -> list[str]:
    """The text of each field of a submitted form, in order."""
    return [label["component"]["value"] for label in data.get("components", ())]


def _latest(puzzle: CodeView) -> str | None:
    """As many of the latest answers as fit, since on a phone the form covers the board."""
    # The widest an entry can be. An emoji may count as two characters.
    digits = puzzle.rules.digits
    width = digits + len(" →  | ") + (len("2.2") if puzzle.rules.mode is Mode.SCORE else 2 * digits)
    latest = puzzle.history[-(MAX_DESCRIPTION // width) :]
    return " | ".join([f"{guess} → {marks(answer)}" for guess, answer in latest]) or None


def _field(name: str, label: str, description: str | None) -> ui.Label[Any]:
    field: ui.TextInput[Any] = ui.TextInput(custom_id=name, max_length=MAX_INPUT)
    return ui.Label(text=label, description=description, component=field)


def _form(title: str, form_id: str, *fields: ui.Label[Any]) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=form_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    return form
