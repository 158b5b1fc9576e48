"""A player's notes in the guess form. Saving them is no move, and renews no clock."""

from bot.play import lookup
from bot.play.runner import Actor, Tx
from bot.store import notes
from engine.kinds import Phase

MAX_NOTES = 200


def of_player(tx: Tx, user_id: int, game_id: int) -> str:
    return notes.text(tx.db, game_id, user_id)


def save(tx: Tx, actor: Actor, game_id: int, target_key: str, text: str) -> bool:
    """Keep the notes, if the secret that they are about is still in play. Returns whether so."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    same_turn = target_key.partition("-")[0] in ("", str(game.state.turn))
    in_play = game.state.phase is Phase.GUESSING and game.state.waiting_for in (None, seat)
    if same_turn and in_play:
        notes.save(tx.db, game.id, actor.user_id, text.strip()[:MAX_NOTES])
    return same_turn and in_play
