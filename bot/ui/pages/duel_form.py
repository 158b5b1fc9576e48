"""The form that proposes a duel, and reading it once it is sent."""

from typing import Any, NamedTuple

from discord import ComponentType, ui

from bot.store.destination import Destination
from bot.ui import ids
from bot.ui.pages.forms import labelled, submitted
from bot.ui.parts.components import Component, Form, select
from bot.ui.text import labels
from bot.ui.text.language import Language
from engine.advice import Level
from engine.games.duel_terms import DEFAULT_ROUNDS, Pace, Proposal

_ROUNDS = (1, 2, 3, 5, 10)


class Picked(NamedTuple):
    """The user who was picked as an opponent."""

    id: int
    name: str
    is_bot: bool
    is_member: bool
    """Whether the user is a member of the server on which they were picked."""


def duel_form(
    t: Language,
    where: Destination,
    *,
    free_words: bool,
    opponent_id: int | None = None,
    game: str | None = None,
) -> ui.Modal:
    """The form with every default chosen, so that it can be sent untouched."""
    games = {name: t(label) for name, label in labels.DUEL_GAMES.items()}
    if where.is_bots_dm or not free_words:
        del games["words"]
    if where.is_bots_dm:  # there the opponent can only be the bot
        levels = {level.value: t(label) for level, label in labels.LEVELS.items()}
        first = labelled(t("How well I play"), select("level", levels, Level.NORMAL))
    else:
        first = _opponent_field(t, where, opponent_id)
    usual_game = "score" if where.is_bots_dm else next(iter(games))
    rounds = {str(n): t.plural("{count} round", "{count} rounds", n) for n in _ROUNDS}
    fields = [
        first,
        labelled(t("Game"), select("game", games, game if game in games else usual_game)),
        labelled(t("Rounds"), select("rounds", rounds, str(DEFAULT_ROUNDS))),
    ]
    if where.can_post:  # elsewhere a duel has no clock
        paces = {pace.value: labels.time_per_move(t, pace) for pace in Pace}
        fields.append(labelled(t("Pace"), select("pace", paces, Pace.LIVE)))
    return Form(t("Duel"), ids.SubmitDuelForm().for_form(), *fields)


def read_duel_form(data: Any) -> tuple[Picked | None, Proposal]:
    """The opponent, if any, and the terms in a form that was sent."""
    fields = submitted(data)
    game, level = fields.get("game"), fields.get("level")
    proposal = Proposal(
        mode=labels.MODE_NAMED[game] if game else None,
        rounds=int(fields.get("rounds") or DEFAULT_ROUNDS),
        pace=Pace(fields.get("pace") or Pace.LIVE),
        level=Level(level) if level else None,
    )
    if not (user_id := fields.get("opponent")):
        return None, proposal
    user = data["resolved"]["users"][user_id]
    member = data["resolved"].get("members", {}).get(user_id)
    name = (member or {}).get("nick") or user.get("global_name") or user["username"]
    return Picked(int(user_id), name, bool(user.get("bot")), member is not None), proposal


def _opponent_field(t: Language, where: Destination, opponent_id: int | None) -> Component:
    field: Component = {
        "type": ComponentType.user_select.value,
        "custom_id": "opponent",
        "placeholder": t("Anybody"),
        "min_values": 0,
        "required": False,
    }
    if opponent_id:
        field["default_values"] = [{"id": str(opponent_id), "type": "user"}]
    about = t("Leave it empty to challenge anybody.")
    if where.can_post:  # elsewhere the bot is not in the list
        about = t("Leave it empty to challenge anybody, or pick me to play the computer.")
    return labelled(t("Opponent"), field, about)
