"""Killing the bot at random moments while people play, and auditing what is left."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

from engine import DigitRules, new_secret
from tests.standin.payloads import EPHEMERAL, Json
from tests.standin.players import Player
from tests.standin.process import BotProcess
from tests.support.messages import buttons, text

RULES = DigitRules(digits=3, guesses=12)  # short games, so that many end during a run


@dataclass
class Lane:
    """One player after another, each playing one game. It carries on across restarts."""

    player: Player
    board: Json | None = None
    form: Json | None = None


@dataclass
class Ledger:
    """What players saw accepted, and how many forms were submitted to a later process."""

    accepted: set[tuple[int, str]] = field(default_factory=set)
    old_forms: int = 0


async def crash_repeatedly(bot: BotProcess, kills: int, random: Random, lanes: int = 12) -> Ledger:
    ledger, user_ids = Ledger(), count(1000)

    async def play(lane: Lane) -> None:
        ledger.old_forms += lane.form is not None
        while True:
            if lane.board is None:
                lane.player = Player(bot.discord, next(user_ids))
                lane.board = await lane.player.slash("play", digits=3, guesses=RULES.guesses)
            answer = lane.form = lane.form or await lane.player.press(lane.board, "Guess")
            if "title" in answer:
                answer = await lane.player.submit(lane.board, answer, new_secret(RULES, random))
            lane.form = None
            shown = text(answer)
            if answer["flags"] & EPHEMERAL:
                assert re.search("already tried|game is over", shown), shown
                lane.board = None if "over" in shown else lane.board
            else:
                guesses = re.findall(r"`(\d+)` \*\*", shown)
                ledger.accepted.update((lane.player.id, guess) for guess in guesses)
                lane.board = answer if "Guess" in buttons(answer) else None

    playing = [Lane(Player(bot.discord, 0)) for _ in range(lanes)]
    for _ in range(kills):
        await bot.start()
        before = len(ledger.accepted)
        tasks = [asyncio.create_task(play(lane)) for lane in playing]
        while len(ledger.accepted) == before and not any(task.done() for task in tasks):
            await asyncio.wait(tasks, timeout=0.005)
        await asyncio.sleep(random.uniform(0, 0.4))
        await bot.kill()
        for task in tasks:
            if not task.cancel():
                task.result()
    return ledger


def audit(bot: BotProcess, ledger: Ledger) -> dict[str, int]:
    """Count each way in which the database could have gone wrong. All should be 0."""
    stored = Counter(bot.sql("SELECT user_id, guess FROM moves JOIN seats USING (game_id, seat)"))
    from_games = bot.sql(
        """SELECT user_id, count(*), sum(points), sum(outcome = 'loss') FROM seats
           JOIN games ON games.id = game_id WHERE phase = 'over' GROUP BY user_id"""
    )
    totals = bot.sql(
        "SELECT user_id, games, score, losses FROM totals WHERE channel_id = 0 AND period = 'all'"
    )
    return {
        "accepted moves lost": len(ledger.accepted - set(stored)),
        "moves counted twice": sum(times > 1 for times in stored.values()),
        "totals that disagree with games": len(set(from_games) ^ set(totals)),
        "integrity faults": int(bot.sql("PRAGMA integrity_check") != [("ok",)]),
    }
