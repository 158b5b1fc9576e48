"""The bookkeeping behind boards: which message each is, and which are out of date."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.play import lifecycle, lookup, places
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import boards, jobs, outbox
from engine.clock import Hold
from engine.phrases import N_

ANSWER_TIMEOUT = 120.0
"""Seconds after which the bot looks for a new board whose message id it has not recorded."""


_TOO_MANY_BOARDS = N_(
    "I post at most {most} boards a minute for you. Use the last one, or try again in {wait} s."
)
_OLD_BOARDS_STAY = N_(
    "Old boards stay here, so I post at most {most} a minute for you. Use the buttons on your "
    "last one, or try again in {wait} s."
)


class Asked(NamedTuple):
    """The interaction that a new board answers."""

    id: int
    token: str


def current(tx: Tx, game_id: int) -> GameView | None:
    game = lookup.find(tx, game_id)
    return view_of(tx, game) if game else None


def own_views(tx: Tx, game_id: int, user_ids: Iterable[int]) -> dict[int, GameView]:
    """The private view of a game for each of these players who still has one."""
    game = lookup.find(tx, game_id)
    views = {each: view_of(tx, game, game.seat_of(each)) for each in user_ids} if game else {}
    return {user_id: view for user_id, view in views.items() if view.private}


def answering(
    tx: Tx, actor: Actor, asked: Asked | None, use_case: Callable[[Tx], GameView]
) -> GameView:
    """Run a use case whose game the answer will show. `asked` is given if that is a new board.

    That interaction's token is kept until the board is recorded. If the bot dies in between, it
    is the only way to find the message again.
    """
    game = use_case(tx)
    if game.has_private_board:
        tx.to_redraw.discard(game.id)
    elif not game.private and game.destination.is_same_channel(actor.destination):
        tx.to_redraw.discard(game.id)
        can_post = game.destination.can_post
        if asked and not (can_post and tx.has_moved):  # a move's board only replaces the last
            if game.over and not tx.has_moved:  # only a game in play stays where it is
                places.require_open(tx, actor)
            places.require_may_send(actor)
            refusal = _TOO_MANY_BOARDS if can_post else _OLD_BOARDS_STAY
            lifecycle.count_toward_limit(tx, actor, refusal)
        if asked and can_post:
            expect_board(tx, game.id, asked)
    return game


def expect_board(tx: Tx, game_id: int, asked: Asked) -> None:
    tx.queue(jobs.FindBoard(game_id, *asked), delay=ANSWER_TIMEOUT)


def answer_failed(tx: Tx, game_id: int, asked: Asked) -> None:
    """After a failed answer, look for its board at once, as Discord may still have posted it."""
    outbox.remove_of_game(tx.db, game_id, jobs.FindBoard, asked.token)
    tx.queue(jobs.FindBoard(game_id, *asked))


def adopt(tx: Tx, view: GameView, message_id: int, shown: int, token: str = "") -> None:
    """Record a message as one of the game's boards. The newest stays, and any other is removed."""
    outbox.remove_of_game(tx.db, view.id, jobs.FindBoard, token)
    game = lookup.find(tx, view.id)
    if game is None or game.has_private_board:  # it is deleted, or has left the channel
        tx.queue(jobs.Remove(view.destination.server_id, view.destination.channel_id, message_id))
    elif game.board_id and message_id < game.board_id:
        lifecycle.remove_message(tx, game, message_id)
    elif message_id != game.board_id:
        lifecycle.remove_message(tx, game, game.board_id)
        boards.save(tx.db, game.id, message_id, behind=shown != game.version)
        if shown == game.version:
            outbox.remove_of_game(tx.db, game.id, jobs.Redraw)


def note_latest(tx: Tx, game_id: int, message_id: int) -> None:
    """Record a game's newest board where the bot cannot post, so that `/games` can link to it."""
    boards.save(tx.db, game_id, message_id, behind=False)


def note_pinged(tx: Tx, view: GameView, message_id: int) -> None:
    """Record that an answer carried the ping for a duel's step, unless the duel has moved on."""
    game = lookup.find(tx, view.id)
    if game and view.duel.is_at(game.state.phase, game.state.turn):
        lifecycle.save(tx, replace(game, ping_id=message_id), unseen=True)


def save_shown(tx: Tx, shown: dict[int, tuple[int, int]]) -> None:
    """Record, by game, the id of a board and the version that it is known to show."""
    boards.mark_shown(tx.db, ((game_id, *each) for game_id, each in shown.items()))


def queue_replacement(tx: Tx, game: GameView) -> None:
    """Have a new board posted for one that is missing, or can no longer be edited."""
    if not outbox.is_waiting(tx.db, job := jobs.Repost(game.id, game.version, last_resort=True)):
        tx.queue(job)


def hold_for_board(tx: Tx, game_id: int) -> None:
    """Stop the clock of a game whose board Discord has refused. A daily's day cannot be stopped."""
    game = lookup.find(tx, game_id)
    if game and game.state.waiting_for and not game.day:
        lifecycle.hold_clock(tx, game, Hold.UNSHOWN)


def shown_again(tx: Tx, game_id: int) -> None:
    if game := lookup.find(tx, game_id):
        lifecycle.release_clock(tx, game, Hold.UNSHOWN)
