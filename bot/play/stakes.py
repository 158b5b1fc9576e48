"""The limits between two duellists: how many duels a day count, and how soon one may ask again."""

from dataclasses import replace

from bot.play.runner import Tx
from bot.store import pauses, records, used_attempts
from bot.store.games import Game
from engine.games.duel import Duel
from engine.games.duel_terms import CHALLENGE_PAUSE
from engine.games.duel_view import CHALLENGED, CHALLENGER


def pair_has_room(tx: Tx, server_id: int, user_id: int, opponent_id: int) -> bool:
    today = tx.today(server_id)
    earlier = used_attempts.count(tx.db, server_id, today, user_id, opponent_id)
    return records.rivalry(tx.db, server_id, user_id, opponent_id).has_room(today, earlier)


def settle(tx: Tx, game: Game, duel: Duel) -> Duel:
    """Decide if a duel counts on the leaderboards. If so, it uses one of the pair's daily slots."""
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


def keep_slots_used(tx: Tx, server_id: int, user_id: int) -> None:
    """Before a player's rivalries are deleted, see to it that today's slots stay taken."""
    today = tx.today(server_id)
    for opponent_id, duels in records.duels_counted_on(tx.db, server_id, user_id, today).items():
        for _ in range(duels):
            used_attempts.add(tx.db, server_id, today, user_id, opponent_id)


def prolong_pause(tx: Tx, game: Game) -> None:
    """If a challenge is being declined or withdrawn, delay the next one to that member."""
    if isinstance(game.state, Duel) and not game.state.accepted and not game.state.open:
        pauses.prolong(tx.db, *pairs(game)[0], tx.now + CHALLENGE_PAUSE)


def pairs(game: Game) -> list[tuple[int, int, int]]:
    """For each seat of a duel, the ids of the server, of its player and of their opponent."""
    one, another = game.user_in(CHALLENGER), game.user_in(CHALLENGED)
    return [(game.server_id, one, another), (game.server_id, another, one)]
