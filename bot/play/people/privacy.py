"""Exporting and deleting a player's data, and turning challenges to them off."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from bot.play import lifecycle, lookup, stakes
from bot.play.games import daily, daily_posts, races
from bot.play.runner import Tx
from bot.store import jobs, players, seats, servers
from bot.store.disk import deletions
from bot.store.games import Game
from engine.games.duel_terms import CHALLENGE_PAUSE


def export(tx: Tx, user_id: int) -> dict[str, Any]:
    """All that is stored about a player. A secret that is still in play is left out."""
    played = (lookup.by_id(tx, game_id) for game_id in seats.games_of(tx.db, user_id))
    data = {
        "user_id": user_id,
        "exported_at": _iso(tx.now),
        **players.personal_rows(tx.db, user_id),
        "games": [_exported_game(tx, game, user_id) for game in played],
    }
    return {key: _with_ids_as_text(key, value) for key, value in data.items()}


def delete(tx: Tx, user_id: int) -> None:
    """Delete a player's data, so that not even a restored backup brings it back."""
    erase(tx, user_id)
    deletions.record(tx.db, user_id, tx.now)


def erase(tx: Tx, user_id: int) -> None:
    """Forget a player. Their duels are forfeited; games shared with others stay, without them."""
    daily.keep_attempts_used(tx, user_id)
    for server_id in players.servers_of(tx.db, user_id):
        daily_posts.update_those_naming(tx, server_id, user_id)
    were_open = lookup.open_games_of(tx, user_id)
    for game in were_open:
        races.keep_attempt_used(tx, game, user_id)
        seat = game.seat_held_by(user_id)
        lifecycle.save(tx, game, game.state.without_player(seat, removed=False))
    for server_id in players.servers_of(tx.db, user_id):  # the forfeits may have given slots back
        stakes.keep_slots_used(tx, server_id, user_id)
    seats.delete_own_games(tx.db, user_id)
    players.forget(tx.db, user_id)
    for game in were_open:
        if game.board_id and game.destination.can_post and not lookup.find(tx, game.id):
            tx.queue(jobs.Close(game.server_id, game.channel_id, game.board_id, game.language))


def forget_the_merely_challenged(tx: Tx) -> None:
    """Forget those who were challenged where the bot is not present, and never played there.

    They may not have the app, and so did not choose to be stored. Each is kept only until the
    pause after the challenge has run out.
    """
    for server_id, user_id in seats.delete_unaccepted(tx.db, tx.now - CHALLENGE_PAUSE):
        if not seats.has_any_on(tx.db, server_id, user_id):
            players.forget_on(tx.db, server_id, user_id)


def allows_challenges(tx: Tx, user_id: int) -> bool:
    return players.allows_challenges(tx.db, user_id)


def allow_challenges(tx: Tx, user_id: int, allow: bool) -> None:
    players.set_allows_challenges(tx.db, user_id, allow)


def _exported_game(tx: Tx, game: Game, user_id: int) -> dict[str, Any]:
    seat = game.seat_held_by(user_id)
    exported = {
        "id": game.id,
        "kind": game.kind,
        "day": game.day and game.day.isoformat(),
        "server_id": game.server_id,
        "channel_id": game.channel_id,
        "started_at": _iso(game.started_at),
        "last_move_at": _iso(game.moved_at),
        "phase": game.state.phase,
        "stopped": game.state.stop,
        "seat": {"number": seat, **asdict(game.seats[seat])},
    }
    exported |= game.state.export(seat)
    if game.over and _daily_is_open(tx, game):
        # Others are still playing this code, and the guesses would give it away.
        del exported["guesses"], exported["secret"]
    return exported


def _daily_is_open(tx: Tx, game: Game) -> bool:
    calendar = servers.load(tx.db, game.server_id).calendar
    return game.day is not None and tx.now < calendar.daily_deadline(game.day)


def _with_ids_as_text(key: str, value: object) -> object:
    """Turn ids into strings, as JSON viewers would round numbers as long as Discord's."""
    if isinstance(value, dict):
        return {name: _with_ids_as_text(name, item) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_ids_as_text(key, item) for item in value]
    is_id = key in ("id", "read_up_to") or key.endswith("_id")
    return str(value) if is_id and value is not None else value


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
