"""Killing the bot at random moments while people play, and auditing what is left."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from engine import DigitRules, new_secret
from tests.standin.audit import audit_channels_at_rest, audit_games, audit_without_bot
from tests.standin.games import Style, play_duel
from tests.standin.payloads import EPHEMERAL, Json
from tests.standin.players import Player
from tests.standin.process import BotProcess, until
from tests.standin.rooms import Crowd, Room, RoomWithoutBot
from tests.support.messages import buttons, text

# Short games, so that many end during a run.
RULES = DigitRules(digits=3, guesses=12)
DUEL = Style(guesses=3, rounds=1, with_codes=0.5, think=lambda random: asyncio.sleep(0))
LONGEST_LIFE = 1.2
"""Seconds from the first accepted move to the kill, at most."""
PATIENCE = 0.25
"""Seconds until a duellist tries again. It is short, as the bot does not live long."""
TO_FINISH = 90
"""Seconds that the duels in play get after the last kill."""


@dataclass
class Lane:
    """One player after another, each playing one game. It carries on across restarts."""

    player: Player
    board: Json | None = None
    form: Json | None = None


@dataclass
class Ledger:
    """What players saw accepted, and how many forms were submitted to a later process."""

    duellists: Crowd
    accepted: set[tuple[int, str]] = field(default_factory=set)
    old_forms: int = 0
    backlog: int = 0
    """The most jobs that the outbox held at any start."""


async def crash_repeatedly(bot: BotProcess, kills: int, random: Random, duels: int = 6) -> Ledger:
    """Leaves the bot running, with the last duels played to their end."""
    ledger = Ledger(Crowd(bot.discord, random.getrandbits(32), PATIENCE))
    killing = True

    async def one_duel_after_another(room: type[Room]) -> None:
        while killing:
            await play_duel(room(ledger.duellists), DUEL)

    bot.discord.allow_user_install()
    await bot.start()
    await until(lambda: bot.discord.commands)
    await bot.kill()
    rooms = [Room] * duels + [RoomWithoutBot] * (duels // 3)
    duelling = asyncio.gather(*map(one_duel_after_another, rooms))
    try:
        await _kill_during_solo_games(bot, kills, random, ledger)
        killing = False
        await bot.connect()
        await asyncio.wait([duelling], timeout=TO_FINISH)
    finally:
        duelling.cancel()
        with suppress(asyncio.CancelledError):
            await duelling
    return ledger


async def _kill_during_solo_games(
    bot: BotProcess, kills: int, random: Random, ledger: Ledger, lanes: int = 12
) -> None:
    user_ids = count(1000)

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
        await bot.connect()
        bot.sql("UPDATE bot SET connection_debt = 0")  # or it would pace its 241st start
        ledger.backlog = max(ledger.backlog, len(bot.sql("SELECT 1 FROM outbox")))
        before = len(ledger.accepted)
        tasks = [asyncio.create_task(play(lane)) for lane in playing]
        while len(ledger.accepted) == before and not any(task.done() for task in tasks):
            await asyncio.wait(tasks, timeout=0.005)
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
        await bot.kill()
        for task in tasks:
            if not task.cancel():
                task.result()


async def audit(bot: BotProcess, ledger: Ledger) -> dict[str, int]:
    """Count each way in which the database or a duel's channel could have gone wrong."""
    of_duels = await audit_channels_at_rest(bot, ledger.duellists)
    of_duels |= audit_games(bot, ledger.duellists) | audit_without_bot(bot, ledger.duellists)
    stored = Counter(
        bot.sql(
            """SELECT user_id, guess FROM moves JOIN seats USING (game_id, seat)
               JOIN games ON games.id = game_id WHERE kind = 'solo'"""
        )
    )
    from_games = bot.sql(
        """SELECT user_id, count(*), sum(iif(kind = 'solo', points, outcome = 'win')),
                  sum(outcome = 'loss')
           FROM seats JOIN games ON games.id = game_id
           WHERE phase = 'over' AND NOT by_interaction GROUP BY user_id"""
    )
    totals = bot.sql(
        """SELECT user_id, games, score, losses FROM totals
           WHERE board IN ('solo', 'duels') AND channel_id = 0 AND period = 'all'"""
    )
    return {
        "solo moves lost": len(ledger.accepted - set(stored)),
        "solo moves counted twice": sum(times > 1 for times in stored.values()),
        **{f"duels: {name}": found for name, found in of_duels.items()},
        "totals that disagree with games": len(set(from_games) ^ set(totals)),
        "integrity faults": int(bot.sql("PRAGMA integrity_check") != [("ok",)]),
    }
