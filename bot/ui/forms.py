"""The forms for a guess and for a secret."""

from typing import Any

from discord import ui

from bot.play.views import GameView
from bot.ui import ids, paging
from bot.ui.code_target import in_sentence, is_stacked, marks
from bot.ui.language import Language
from bot.ui.targets import by_secret, secret_shape
from engine.code_target import CodeView
from engine.digits import ALLOWANCES
from engine.text import MAX_INPUT
from engine.word_input import SPARE_GUESSES

MAX_DESCRIPTION = 100


def guess_form(t: Language, game: GameView, suggestion: str | None = None) -> ui.Modal:
    target = game.state.target
    assert target
    if isinstance(target, CodeView):
        label, shown = t("{digits} different digits", digits=target.rules.digits), _latest(target)
    else:
        label, shown = t("A letter, or the whole word"), " ".join(target.pattern)
    custom_id = ids.SubmitGuess(game.id, game.state.target_key).for_form()
    return _form(t("Your guess"), custom_id, _field("guess", label, shown, suggestion))


def secret_form(t: Language, game: GameView) -> ui.Modal:
    rules = game.duel.terms.rules
    label = by_secret(rules, code=t("Your code"), codeword=t("Your codeword"))
    fields = [_field("secret", label, f"{secret_shape(t, rules)} {t('Nobody else sees this.')}")]
    if rules.guesses is None:
        advice = t(
            "{least} to {most}. The word's length plus {spare} is fair.",
            least=ALLOWANCES[0],
            most=ALLOWANCES[-1],
            spare=SPARE_GUESSES,
        )
        fields.append(_field("guesses", t("Guesses you allow"), advice))
    return _form(t("Set secret"), ids.SubmitSecret(game.id).for_form(), *fields)


def submitted(data: Any) -> list[str]:
    """The text of each field of a submitted form, in order."""
    return [label["component"]["value"] for label in data.get("components", ())]


def _latest(target: CodeView) -> str | None:
    """As many of the latest answers as fit, since on a phone the form covers the board."""
    entries: list[str] = []
    for guess, answer in reversed(target.history):
        entry = in_sentence(guess, answer) if is_stacked(answer) else f"{guess} → {marks(answer)}"
        if paging.width(" | ".join([entry, *entries])) > MAX_DESCRIPTION:
            break
        entries.insert(0, entry)
    return " | ".join(entries) or None


def _field(
    name: str, label: str, description: str | None, filled: str | None = None
) -> ui.Label[Any]:
    field: ui.TextInput[Any] = ui.TextInput(custom_id=name, max_length=MAX_INPUT, default=filled)
    return ui.Label(text=label, description=description, component=field)


def _form(title: str, custom_id: str, *fields: ui.Label[Any]) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    return form
