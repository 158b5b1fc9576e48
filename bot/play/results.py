"""Entering a finished game in the leaderboards, records and ratings."""

from dataclasses import replace
from datetime import date

from bot.play.runner import Tx
from bot.store import dailies, leaderboards, records, seats, servers
from bot.store.games import Game
from bot.store.leaderboards import WHOLE_SERVER, Table
from bot.store.seats import Seat
from bot.store.servers import NO_SERVER
from engine.calendar import Period
from engine.duel import Duel, other
from engine.games import Kind, Outcome
from engine.solo import Solo
from engine.standings import Board, Total, duel_total, rate, solo_total


def record(tx: Tx, game: Game) -> Game:
    """Save the result of a game that has just ended, if it has one."""
    day = game.day or servers.load(tx.db, game.server_id).calendar.today(tx.now)
    if isinstance(game.state, Solo):
        return _record_solo(tx, game, game.state, day)
    return _record_duel(tx, game, game.state, day)


def _record_solo(tx: Tx, game: Game, solo: Solo, day: date) -> Game:
    if solo.outcome is None:
        return game
    seat, entry = game.seats[0], solo_total(solo)
    if entry and seat.user_id:
        if game.kind is Kind.DAILY:
            dailies.save_result(tx.db, game.id, solo.outcome, len(solo.puzzle.guesses))
        else:
            before = records.record(tx.db, game.server_id, seat.user_id)
            records.save_record(tx.db, game.server_id, seat.user_id, before.after_solo(solo))
        if game.server_id != NO_SERVER:
            _add_to_board(tx, game, seat.user_id, day, *entry)
            seat = replace(seat, counted=True)
    seats.save_result(tx.db, game.id, 0, seat, solo.outcome, solo.points)
    return replace(game, seats=(seat, *game.seats[1:]))


def _record_duel(tx: Tx, game: Game, duel: Duel, day: date) -> Game:
    if duel.outcomes is None:
        return game
    user_ids = [seat.user_id for seat in game.seats if seat.user_id]
    placed = list(game.seats)
    if len(user_ids) == 2:  # otherwise it was against the computer
        placed = [_place(tx, game, user_ids, n, duel.outcomes[n], day) for n in range(2)]
        if duel.terms.rated and all(seat.counted for seat in placed):
            placed = _rate(tx, game.server_id, placed, user_ids, duel.outcomes)
    for number, seat in enumerate(placed):
        seats.save_result(tx.db, game.id, number, seat, duel.outcomes[number], duel.total(number))
    return replace(game, seats=tuple(placed))


def _place(
    tx: Tx, game: Game, user_ids: list[int], number: int, outcome: Outcome, day: date
) -> Seat:
    player, opponent_id = (game.server_id, user_ids[number]), user_ids[other(number)]
    records.save_record(tx.db, *player, records.record(tx.db, *player).after_duel(outcome))
    rivalry = records.rivalry(tx.db, *player, opponent_id).after(outcome, day)
    records.save_rivalry(tx.db, *player, opponent_id, rivalry)
    if rivalry.last_duel_counts:
        _add_to_board(tx, game, user_ids[number], day, Board.DUELS, duel_total(outcome))
    return replace(game.seats[number], counted=rivalry.last_duel_counts)


def _rate(
    tx: Tx,
    server_id: int,
    placed: list[Seat],
    user_ids: list[int],
    outcomes: tuple[Outcome, Outcome],
) -> list[Seat]:
    before = [records.rating(tx.db, server_id, user_id) for user_id in user_ids]
    table = Table(server_id, Board.RATING, WHOLE_SERVER, Period.ALL)
    rated = []
    for seat, user_id, old, new in zip(
        placed, user_ids, before, rate(before, outcomes), strict=True
    ):
        records.save_rating(tx.db, server_id, user_id, new)
        leaderboards.put(tx.db, table, user_id, Total(score=new.shown, games=new.duels))
        change = new.shown - old.shown
        rated.append(replace(seat, rating=new.shown, rating_change=change, rated_duels=new.duels))
    return rated


def _add_to_board(tx: Tx, game: Game, user_id: int, day: date, board: Board, total: Total) -> None:
    tables = [
        Table(game.server_id, board, channel_id, period.key(day))
        for channel_id in (WHOLE_SERVER, game.channel_id)
        for period in Period
    ]
    leaderboards.add(tx.db, tables, user_id, total)
