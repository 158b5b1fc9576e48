"""Whether `/stats mode` slows down as a player's history grows tenfold."""

import time
from contextlib import closing
from itertools import count
from random import Random
from statistics import median

from benchmarks.measure import report, scratch_bot, seconds
from bot.play import moves
from bot.play.games import solo
from bot.play.runner import Actor, HostDefaults, Tx
from bot.store.connection import connect
from bot.store.disk import files
from tests.standin.payloads import CHANNEL_ID, SERVER_ID
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.messages import text

GAMES = {1: 1_000, 2: 10_000}
"""By the id of their player."""
SAMPLES = 200

_user_ids = count(10)


def _play_histories(bot: BotProcess) -> None:
    bot.database.parent.mkdir(exist_ok=True)
    files.prepare(bot.database)
    with closing(connect(bot.database)) as db, db:
        db.execute("BEGIN")
        for user_id, games in GAMES.items():
            player = Actor(user_id, "regular", SERVER_ID, CHANNEL_ID)
            for number in range(games):
                tx = Tx(db, time.time(), HostDefaults(), Random(number))
                game_id = solo.start(tx, player).id
                [secret] = db.execute(
                    "SELECT secret FROM puzzles WHERE game_id = ?", [game_id]
                ).fetchone()
                for guess in [secret[turn:] + secret[:turn] for turn in range(number % 4, -1, -1)]:
                    moves.guess(tx, player, game_id, guess)
        db.execute("UPDATE games SET behind = 0")


async def main() -> bool:
    async with scratch_bot() as bot:
        _play_histories(bot)
        await bot.start()
        timings: dict[int, list[float]] = {user_id: [] for user_id in GAMES}
        for _ in range(SAMPLES):
            asker = Player(bot.discord, next(_user_ids))
            for user_id, taken in timings.items():
                taken.append(await seconds(asker.slash("stats", member=user_id, mode="score")))
        assert "10,000 played" in text(await asker.slash("stats", member=2, mode="score"))
    few, many = (1000 * median(taken) for taken in timings.values())
    result = f"{many / few:.2f}× ({few:.1f} to {many:.1f} ms)"
    measure = "`/stats mode` for a player with 10,000 games, beside one with 1,000"
    return report("Progress", (measure, result, "at most 2×", many <= 2 * few))
