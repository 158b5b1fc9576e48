"""The form that proposes a duel, and reading it once it is sent."""

from typing import Any, NamedTuple

from discord import ComponentType, ui

from bot.play.runner import Person
from bot.store.destination import Destination
from bot.ui import ids
from bot.ui.pages.forms import labelled, submitted
from bot.ui.parts.components import Component, Form, select
from bot.ui.text import labels
from bot.ui.text.formatting import dotted
from bot.ui.text.language import Language
from engine.advice import Level
from engine.codes.digits import Mode
from engine.games.duel_terms import DEFAULT_ROUNDS, Pace, Proposal
from engine.targets.modes import AnyMode
from engine.targets.word import WordMode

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
    opponent: Person | None = None,
    game: str | None = None,
) -> ui.Modal:
    """The form with every default chosen, so that it can be sent untouched."""
    games = list(labels.DUEL_GAMES)
    if where.is_bots_dm or not free_words:
        games.remove("words")
    if game is None or game not in games:
        game = "score" if where.is_bots_dm else games[0]
    if where.is_bots_dm:  # there the opponent can only be the bot
        levels = {level.value: t(label) for level, label in labels.LEVELS.items()}
        first, opponent = (
            labelled(t("How well I play"), select("level", levels, Level.NORMAL)),
            None,
        )
    else:
        first = _opponent_field(t, where, opponent)
    rounds = {str(n): t.plural("{count} round", "{count} rounds", n) for n in _ROUNDS}
    fields = [
        first,
        labelled(t("Game"), _game_field(t, where, games, game)),
        labelled(t("Rounds"), select("rounds", rounds, str(DEFAULT_ROUNDS))),
    ]
    if where.can_post:  # elsewhere a duel has no clock
        paces = {pace.value: labels.time_per_move(t, pace) for pace in Pace}
        fields.append(labelled(t("Pace"), select("pace", paces, Pace.LIVE)))
    asks = ids.SubmitDuelForm(opponent.user_id if opponent else None, game)
    return Form(t("Duel"), asks.for_form(), *fields)


def read_duel_form(data: Any, asked: ids.SubmitDuelForm) -> tuple[Picked | None, Proposal]:
    """The opponent, if the form names one, and the terms. An empty list means its default."""
    fields = submitted(data)
    game, level = fields.get("game") or asked.game, fields.get("level")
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


def _game_field(t: Language, where: Destination, games: list[str], chosen: str) -> Component:
    """The list of games. A phone cuts off a long label, so the rest is in the descriptions."""
    modes = {game: labels.MODE_NAMED[game] for game in games}
    field = select("game", {game: labels.mode_name(t, modes[game]) for game in games}, chosen)
    for option, mode in zip(field["options"], modes.values(), strict=True):
        stakes = t("Unrated") if mode is WordMode.FREE else t("Rated")
        option["description"] = dotted(stakes if where.is_ranked else None, _about(t, mode))
    return field


def _about(t: Language, mode: AnyMode) -> str:
    match mode:
        case WordMode.FREE:
            return t("Made-up words too")
        case WordMode.DICTIONARY:
            return t("Real words only")
        case Mode.SCORE:
            return t("Digits, with a score")
        case Mode.CLUES:
            return t("Digits, but easier")
        case Mode.PEGS:
            return t("The colourful classic")


def _opponent_field(t: Language, where: Destination, opponent: Person | None) -> Component:
    field: Component = {
        "type": ComponentType.user_select.value,
        "custom_id": "opponent",
        "placeholder": opponent.name if opponent else t("Anybody"),
        "min_values": 0,
        "required": False,
    }
    if opponent:  # an app may drop this default, so an empty field means them too
        field["default_values"] = [{"id": str(opponent.user_id), "type": "user"}]
        return labelled(t("Opponent"), field)
    about = t("Leave it empty to challenge anybody.")
    if where.can_post:  # elsewhere the bot is not in the list
        about = t("Leave it empty to challenge anybody, or pick me to play the computer.")
    return labelled(t("Opponent"), field, about)
