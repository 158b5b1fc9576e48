"""The forms for a guess and for a secret."""

from typing import Any

from discord import ComponentType, TextStyle, ui

from bot.play.moves import MAX_NOTES
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards.code_target import shape
from bot.ui.boards.targets import by_secret, secret_shape, so_far
from bot.ui.parts import paging
from bot.ui.parts.components import Component, Form, paragraphs
from bot.ui.text.language import Language
from engine.codes.digits import ALLOWANCES
from engine.targets.code import CodeView
from engine.text import MAX_INPUT
from engine.words.reading import SPARE_GUESSES

_ROOM_FOR_FIELDS = 500
"""Characters kept free in a form, in case Discord counts labels and notes toward its limit."""
_MOST_TEXTS = 3  # a form has five parts, and two are fields


def guess_form(t: Language, game: GameView, notes: str = "") -> ui.Modal:
    """The form for a guess. A phone opens its keyboard only if the field comes first."""
    target = game.state.target
    assert target
    asks = ids.SubmitGuess(game.id, game.state.target_key, had_notes=bool(notes))
    shown = paragraphs(so_far(t, target, paging.CARD_ROOM - _ROOM_FOR_FIELDS), _MOST_TEXTS)
    if not isinstance(target, CodeView):
        field = _field("guess", t("A letter, or the whole word"), None)
        return Form(t("Your guess"), asks.for_form(), field, *shown)
    about_notes = t("Only you see these. Send the form with no guess to just save them.")
    return Form(
        t("Your guess"),
        asks.for_form(),
        _field("guess", shape(t, target.rules), None, required=False),
        *shown,
        _field("notes", t("Notes"), about_notes, notes, required=False, longest=MAX_NOTES),
    )


def secret_form(t: Language, game: GameView) -> ui.Modal:
    rules = game.duel.terms.rules
    label = by_secret(rules, code=t("Your code"), codeword=t("Your codeword"))
    fields = [_field("secret", label, f"{secret_shape(t, rules)} {t('Nobody else sees this.')}")]
    if rules.guesses is None:
        advice = t(
            "{least} to {most}. Leave it empty for the word's length plus {spare}.",
            least=ALLOWANCES[0],
            most=ALLOWANCES[-1],
            spare=SPARE_GUESSES,
        )
        if game.duel.target:
            kept = game.duel.target.rules.guesses
            advice = t("Leave it empty to keep {guesses}.", guesses=kept)
        fields.append(_field("guesses", t("Guesses you allow"), advice, required=False))
    return Form(t("Set secret"), ids.SubmitSecret(game.id).for_form(), *fields)


def submitted(data: Any) -> dict[str, str]:
    """What was typed or picked in each field of a submitted form, by the field's name."""
    fields = (part["component"] for part in data.get("components", ()) if "component" in part)
    return {
        field["custom_id"]: field.get("value") or "".join(field.get("values") or ())
        for field in fields
    }


def _field(
    name: str,
    label: str,
    description: str | None,
    filled: str | None = None,
    *,
    required: bool = True,
    longest: int = MAX_INPUT,
) -> Component:
    field = {
        "type": ComponentType.text_input.value,
        "custom_id": name,
        "style": (TextStyle.paragraph if longest > MAX_INPUT else TextStyle.short).value,
        "max_length": longest,
        "required": required,
    }
    if filled:
        field["value"] = filled
    return labelled(label, field, description)


def labelled(label: str, field: Component, description: str | None = None) -> Component:
    """One of a form's fields, under its label."""
    whole = {"type": ComponentType.label.value, "label": label, "component": field}
    return whole | {"description": description} if description else whole
