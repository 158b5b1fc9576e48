"""A duel's ping: the plain message beside its board that mentions the player who must act."""

from dataclasses import replace

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards.any_game import board
from bot.ui.boards.duel_text import final_score, verdict
from bot.ui.boards.targets import by_secret
from bot.ui.parts.components import Post, button, headed, note
from bot.ui.parts.menu import more_games_button, set_secret_button
from bot.ui.text.formatting import lines, name_of, when
from bot.ui.text.language import Language
from engine.games.duel_view import CHALLENGER
from engine.kinds import Phase


def reminder(t: Language, game: GameView) -> Post:
    """A second ping, which says when the player's time runs out."""
    plain_ping = ping(t, game, reminder=True)
    soon = t("Your time runs out {when}.", when=when(game.deadline))
    return replace(plain_ping, content=lines(plain_ping.content, f"⏰ {soon}"))


def board_that_pings(t: Language, game: GameView, mover_id: int) -> Post | None:
    """A board with the ping's text above it. None if it would ping only the player who moved."""
    plain_ping = ping(t, game, but=mover_id)
    if not (plain_ping.content and plain_ping.pings):
        return None
    mention = " ".join(f"<@{user_id}>" for user_id in plain_ping.pings)
    return headed(board(t, game), mention if game.over else plain_ping.content, plain_ping.pings)


def unseen_by_opponent(t: Language, game: GameView) -> Post:
    """Tell a duellist that Discord kept the ping for their opponent out of sight."""
    text = t(
        "Discord showed that to you alone, as slow mode does, so your opponent has not been told. "
        "Wait a moment, then press **Show again**."
    )
    return note(f"⚠️ {text}", button(t("Show again"), ids.ShowBoard(game.id)))


def to_ping(game: GameView, *, reminder: bool = False) -> tuple[int, ...]:
    """The ids of the users to ping. A banned member, or one who deleted their data, has none."""
    seats = game.duel.waiting_for if reminder else game.duel.to_ping
    if game.duel.phase is Phase.SETTING and game.destination.can_post and not reminder:
        seats = tuple(seat for seat in seats if seat in game.notice.dm_failed)
    return tuple(filter(None, (game.seats[seat].user_id for seat in seats)))


def ping(t: Language, game: GameView, *, reminder: bool = False, but: int = 0) -> Post:
    duel, rules = game.duel, game.duel.terms.rules
    pings = tuple(each for each in to_ping(game, reminder=reminder) if each != but)
    mention = " ".join(f"<@{user_id}>" for user_id in pings)
    show = button(t("Show board"), ids.ShowBoard(game.id))
    if duel.phase is Phase.PENDING:
        name = name_of(t, game, CHALLENGER)
        text = t("{mention}, {name} challenges you to a duel!", mention=mention, name=name)
        return note(text, show, pings=pings)
    if duel.phase is Phase.SETTING:
        text = by_secret(
            rules,
            code=t("{mention}, your turn to set a code.", mention=mention),
            codeword=t("{mention}, your turn to set a codeword.", mention=mention),
        )
        return note(text, set_secret_button(t, game.id), pings=pings)
    if duel.phase is Phase.GUESSING:
        text = by_secret(
            rules,
            code=t("{mention}, the code is set. Your turn to break it!", mention=mention),
            codeword=t("{mention}, the codeword is set. Your turn to break it!", mention=mention),
        )
        if duel.terms.at_once:
            text = t("{mention}, both codes are set. Break your opponent's!", mention=mention)
        return note(text, show, pings=pings)
    final = final_score(t, game) if duel.outcomes else None
    text = lines(f"{mention} {verdict(t, game)}".strip(), final)
    return note(text, more_games_button(t), pings=pings)
