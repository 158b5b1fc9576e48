"""A player's say over their own data."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from bot.play import lifecycle, lookup
from bot.play.runner import Tx
from bot.store import games, players, seats, servers
from bot.store.games import Game
from engine.digits import Answer, Score
from engine.duel import Duel, other
from engine.games import Kind, Phase, Stop
from engine.puzzles import CodeView, PuzzleView


def export(tx: Tx, user_id: int) -> dict[str, Any]:
    """All that is stored about a player. Games come from their public views, so hold no secret."""
    played = (lookup.by_id(tx, game_id) for game_id in seats.games_of(tx.db, user_id))
    return {
        "user_id": user_id,
        "exported_at": _iso(tx.now),
        **players.personal_rows(tx.db, user_id),
        "games": [_exported_game(tx, game, user_id) for game in played],
    }


def delete(tx: Tx, user_id: int) -> None:
    """Forget a player. Their duels are forfeited; games shared with others stay, without them."""
    for game_id in seats.games_of(tx.db, user_id):
        game = lookup.by_id(tx, game_id)
        if game.kind is Kind.DUEL and game.state.phase is not Phase.OVER:
            lifecycle.stop_unattended(tx, game, Stop.GAVE_UP, game.seat_of(user_id))
        open_to_others = game.kind is Kind.TEAM and game.state.phase is not Phase.OVER
        if not open_to_others and {seat.user_id for seat in game.seats} <= {user_id, None}:
            games.delete(tx.db, game_id)
    players.forget(tx.db, user_id)


def allow_challenges(tx: Tx, user_id: int, allow: bool) -> None:
    players.set_allows_challenges(tx.db, user_id, allow)


def _exported_game(tx: Tx, game: Game, user_id: int) -> dict[str, Any]:
    seat = game.seat_of(user_id) or 0
    exported = {
        "kind": game.kind,
        "server_id": game.server_id,
        "channel_id": game.channel_id,
        "started_at": _iso(game.started_at),
        "last_move_at": _iso(game.moved_at),
        "phase": game.state.phase,
        "stopped": game.state.stop,
        "seat": {"number": seat, **asdict(game.seats[seat])},
    }
    if isinstance(game.state, Duel):
        duel = game.state.view()
        return exported | {
            "terms": asdict(duel.terms),
            "outcome": duel.outcomes and duel.outcomes[seat],
            "points": duel.total(seat),
            "opponent_points": duel.total(other(seat)),
            "turns": [
                {"role": "setter" if turn.setter == seat else "breaker", **_exported(turn.puzzle)}
                for turn in duel.turns
            ],
        }
    solo = game.state.view()
    puzzle = _exported(solo.puzzle)
    if solo.phase is Phase.OVER and _daily_is_open(tx, game):
        # Others are still playing this code, and the guesses would give it away.
        puzzle = {"answers": puzzle["answers"]}
    return exported | {
        "rules": asdict(solo.puzzle.rules),
        "outcome": game.state.outcome,
        "points": solo.points,
        "hinted": solo.hinted,
        "guessers": solo.guessers,
        **puzzle,
    }


def _daily_is_open(tx: Tx, game: Game) -> bool:
    calendar = servers.load(tx.db, game.server_id).calendar
    return game.day is not None and tx.now < calendar.daily_deadline(game.day)


def _exported(puzzle: PuzzleView) -> dict[str, Any]:
    if isinstance(puzzle, CodeView):
        return {
            "guesses": [guess for guess, _ in puzzle.history],
            "answers": [_exported_answer(answer) for _, answer in puzzle.history],
            "secret": puzzle.revealed,
        }
    return {"guesses": puzzle.guesses, "pattern": puzzle.pattern, "secret": puzzle.revealed}


def _exported_answer(answer: Answer) -> str:
    return str(answer) if isinstance(answer, Score) else " ".join(answer)


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
