"""A player's own games on a server: those in play, and the latest that are over."""

from dataclasses import dataclass

from bot.play import lookup, which
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import seats
from bot.store.games import Game
from engine.games.race import Race
from engine.kinds import Result
from engine.targets import Rules

FINISHED_LISTED = 10


@dataclass(frozen=True, slots=True)
class Listed:
    """A game as everybody sees it, and the player's part in it."""

    game: GameView
    seat: int
    waiting_for: int | None
    moved_at: float
    result: Result | None
    reviewable: bool
    rules: Rules
    guesses: int
    """How many guesses the player, or their team, made in all of the game's rounds."""
    is_here: bool = False
    """Whether the game is in the channel where the player asked."""


def in_play(tx: Tx, actor: Actor) -> list[Listed]:
    """List the player's open games, their turns first. In the bot's DM, that is on every server."""
    server_id = None if actor.destination.is_bots_dm else actor.server_id
    games = lookup.open_games_of(tx, actor.user_id, server_id)
    listed = [_listed(tx, actor, game) for game in games if not _is_out_of(actor, game)]
    return sorted(listed, key=lambda each: each.waiting_for != each.seat)


def overview(tx: Tx, actor: Actor) -> tuple[list[Listed], list[Listed]]:
    game_ids = seats.finished_games_on(tx.db, actor.server_id, actor.user_id, FINISHED_LISTED)
    return in_play(tx, actor), [_listed(tx, actor, lookup.by_id(tx, each)) for each in game_ids]


def _is_out_of(actor: Actor, game: Game) -> bool:
    """Whether a game goes on without the actor, who has left its race or is banned."""
    seat = game.seat_held_by(actor.user_id)
    race = game.state
    has_left = isinstance(race, Race) and not race.is_own(seat) and seat != race.host
    return game.seats[seat].banned or has_left


def _listed(tx: Tx, actor: Actor, game: Game) -> Listed:
    seat, results = game.seat_held_by(actor.user_id), game.state.results
    if isinstance(game.state, Race) and seat not in game.state.have_guessed:
        results = ()  # they never guessed, or were removed
    is_awaited = seat in game.state.waiting_for or which.awaits_guess(game, actor)
    played = game.state.played_by(seat).values()
    return Listed(
        game=view_of(tx, game, with_streak=False),
        seat=seat,
        waiting_for=seat if is_awaited else next(iter(game.state.waiting_for), None),
        moved_at=game.moved_at,
        result=results[min(seat, len(results) - 1)] if results else None,  # a team shares one
        reviewable=game.over and game.state.rules.has_solver and bool(played),
        rules=game.state.rules,
        guesses=sum(target.used for _, target in played),
        is_here=game.destination.is_same_channel(actor.destination),
    )
