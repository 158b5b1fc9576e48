"""A pair's slots: each day, only so many of their duels count on the leaderboards."""

from dataclasses import replace

from bot.play.runner import Tx
from bot.store import records
from bot.store.games import Game
from engine.duel import Duel


def pair_has_room(tx: Tx, server_id: int, user_id: int, opponent_id: int) -> bool:
    return records.rivalry(tx.db, server_id, user_id, opponent_id).has_room(tx.today(server_id))


def settle(tx: Tx, game: Game, duel: Duel) -> Duel:
    """Take one of the pair's slots on today's leaderboards, if they have one left."""
    if duel.friendly or not pair_has_room(tx, *pairs(game)[0]):
        return replace(duel, counts=False)
    day = tx.today(game.server_id)
    for pair in pairs(game):
        records.save_rivalry(tx.db, *pair, records.rivalry(tx.db, *pair).with_slot_taken(day))
    return replace(duel, counts=True, counted_on=day)


def return_slot(tx: Tx, game: Game) -> None:
    if isinstance(duel := game.state, Duel) and duel.counted_on:
        for pair in pairs(game):
            returned = records.rivalry(tx.db, *pair).with_slot_returned(duel.counted_on)
            records.save_rivalry(tx.db, *pair, returned)


def pairs(game: Game) -> list[tuple[int, int, int]]:
    """For each seat of a duel: the server, its player and their opponent."""
    one, another = (seat.user_id or 0 for seat in game.seats)
    return [(game.server_id, one, another), (game.server_id, another, one)]
