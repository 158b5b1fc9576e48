"""Entering a finished game in the leaderboards, records and ratings."""

from dataclasses import replace
from datetime import date

from bot.play import lookup, stakes
from bot.play.runner import Tx
from bot.store import (
    dailies,
    daily_messages,
    leaderboards,
    outbox,
    progress,
    records,
    seats,
    servers,
)
from bot.store.games import Game
from bot.store.jobs import MidnightPost, ResultsPost
from bot.store.leaderboards import WHOLE_SERVER, Table
from bot.store.seats import Seat
from engine.days.calendar import ONE_DAY, RUNNING_PERIODS, Period
from engine.games.duel_terms import Stakes
from engine.games.puzzle_streak import PuzzleStreak
from engine.games.race import Race
from engine.games.solo import Solo
from engine.kinds import Kind, Outcome
from engine.records.progress import LOSS, Track
from engine.records.standings import Leaderboard, Total, daily_total, duel_total, rate, solo_total


def record(tx: Tx, game: Game) -> Game:
    """Enter the results of a game that has just ended, if any. Returns the game to be saved."""
    results = game.state.results
    if not results:
        stakes.return_slot(tx, game)
        return game
    day = game.day or tx.today(game.server_id)
    match game.kind:
        case Kind.SOLO:
            game = _record_solo(tx, game, day)
        case Kind.DAILY:
            game = _record_daily(tx, game, day)
        case Kind.DUEL:
            game = _record_duel(tx, game, day)
        case Kind.RACE:
            game = _record_race(tx, game, day)
        case Kind.TEAM | Kind.PUZZLE:
            pass  # teams are not ranked, and a puzzle streak is recorded at each solve
    for number, result in enumerate(results):
        seats.save_result(tx.db, game.id, number, game.seats[number], result)
    return game


def record_puzzle_streak(tx: Tx, game: Game) -> None:
    """Record the length that a puzzle streak has just reached."""
    solved, player = lookup.state_of(game, PuzzleStreak).solved, game.user_in(0)
    before = records.record(tx.db, game.server_id, player)
    if solved > before.best_puzzle_streak:
        records.save_record(
            tx.db, game.server_id, player, replace(before, best_puzzle_streak=solved)
        )
    tables = _tables(game, Leaderboard.PUZZLES, tx.today(game.server_id))
    leaderboards.add_to_streak(tx.db, tables, player, game.id)


def queue_daily_posts(tx: Tx, game: Game) -> None:
    """If the game that has ended is a daily, bring the posts that list it up to date."""
    if game.day is None:
        return
    server = servers.load(tx.db, game.server_id)
    here = None if game.private or server.daily_channel else game.channel_id
    for listed_in in {here, server.results_channel} if game.state.results else ():
        if listed_in:
            tx.queue(ResultsPost(game.server_id, listed_in, game.day))
    if channel_id := server.daily_channel:
        midnight = MidnightPost(game.server_id, channel_id, game.day + ONE_DAY)
        if daily_messages.find(tx.db, midnight) or outbox.is_waiting(tx.db, midnight):
            tx.queue(midnight)


def _record_solo(tx: Tx, game: Game, day: date) -> Game:
    if lookup.state_of(game, Solo).restored:  # its player may have known the secret
        return game
    [result], player = game.state.results, (game.server_id, game.user_in(0))
    after = records.record(tx.db, *player).after_solo(result.outcome, game.state.guesses_made)
    records.save_record(tx.db, *player, after)
    seat = _rank(tx, game, 0, day, Leaderboard.SOLO, solo_total(result))
    return replace(game, seats=(replace(seat, best=_record_progress(tx, game)),))


def _record_daily(tx: Tx, game: Game, day: date) -> Game:
    [result], guesses = game.state.results, game.state.guesses_made
    dailies.save_result(tx.db, game.id, result.outcome, guesses)
    _record_progress(tx, game)
    total = daily_total(result, guesses)
    return replace(game, seats=(_rank(tx, game, 0, day, Leaderboard.DAILY, total),))


def _record_progress(tx: Tx, game: Game) -> bool:
    """Add a game without a hint to its player's progress. Returns whether it is their best."""
    solo, player = lookup.state_of(game, Solo), (game.server_id, game.user_in(0))
    if solo.hinted:
        return False
    track = Track.of(game.kind, solo.target.rules)
    result = solo.guesses_made if solo.target.solved else LOSS
    best = progress.on_track(tx.db, *player, track).is_beaten_by(result)
    progress.add(tx.db, *player, track, result)
    return best


def _record_duel(tx: Tx, game: Game, day: date) -> Game:
    duel = lookup.duel_of(game)
    if duel.stakes is Stakes.PRACTICE:
        return game
    if duel.counts and duel.counted_on is None:  # an older release accepted it and took no slot
        duel = stakes.settle(tx, game, duel)
    placed = list(game.seats)
    for number, (pair, outcome) in enumerate(zip(stakes.pairs(game), duel.outcomes, strict=True)):
        records.save_record(tx.db, *pair[:2], records.record(tx.db, *pair[:2]).after_duel(outcome))
        records.save_rivalry(
            tx.db,
            *pair,
            records.rivalry(tx.db, *pair).after(outcome, rated=duel.stakes is Stakes.RATED),
        )
        if duel.counts:
            placed[number] = _rank(tx, game, number, day, Leaderboard.DUELS, duel_total(outcome))
    game = replace(game, state=duel, seats=tuple(placed))
    return _rate(tx, game) if duel.stakes is Stakes.RATED else game


def _record_race(tx: Tx, game: Game, day: date) -> Game:
    race, placed = lookup.state_of(game, Race), list(game.seats)
    results, ranked = race.results, race.ranked
    for number in race.have_guessed:
        if user_id := game.seats[number].user_id:
            won = results[number].outcome is Outcome.WIN
            after = records.record(tx.db, game.server_id, user_id).after_race(
                day, won=won, ranked=ranked
            )
            records.save_record(tx.db, game.server_id, user_id, after)
            if won and ranked and after.last_race_win_counts:
                placed[number] = _rank(tx, game, number, day, Leaderboard.RACES, Total(score=1))
    return replace(game, seats=tuple(placed))


def _rate(tx: Tx, game: Game) -> Game:
    players = [game.user_in(seat) for seat in range(len(game.seats))]
    before = [records.rating(tx.db, game.server_id, player) for player in players]
    table = Table(game.server_id, Leaderboard.RATING, WHOLE_SERVER, Period.ALL)
    opponents = [records.rated_opponents(tx.db, *pair[:2]) for pair in stakes.pairs(game)]
    rated, after = [], rate(before, game.state.results, opponents)
    for player, seat, old, new in zip(players, game.seats, before, after, strict=True):
        records.save_rating(tx.db, game.server_id, player, new)
        total = Total(score=new.shown, games=new.duels, provisional=not new.established)
        leaderboards.put(tx.db, table, player, total)
        change = new.shown - old.shown
        rated.append(
            replace(seat, rating=new.shown, rating_change=change, provisional=total.provisional)
        )
    return replace(game, seats=tuple(rated))


def _rank(
    tx: Tx, game: Game, number: int, day: date, leaderboard: Leaderboard, total: Total
) -> Seat:
    """Add a result to a player's line on every table of a leaderboard. Returns their seat."""
    seat = game.seats[number]
    if seat.user_id is None or not (tables := _tables(game, leaderboard, day)):
        return seat
    leaderboards.add(tx.db, tables, seat.user_id, total)
    return replace(seat, counted=True)


def _tables(game: Game, leaderboard: Leaderboard, day: date) -> list[Table]:
    """The tables of a leaderboard in which a game counts: one for each period and scope."""
    if not game.destination.is_ranked:
        return []
    return [
        Table(game.server_id, leaderboard, channel_id, period.key(day))
        for channel_id in (WHOLE_SERVER, game.channel_id)
        for period in RUNNING_PERIODS
    ]
