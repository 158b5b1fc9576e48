"""Checking what a crowd did and saw against the database and the channels. Each count is faults."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import closing
from random import Random
from statistics import fmean

from bot.play.chores import boards
from bot.play.runner import HostDefaults, Tx
from bot.store.connection import connect
from bot.ui.boards.any_game import board
from bot.ui.text.catalogues import language
from tests.standin.places import DM_OFFSET
from tests.standin.process import BotProcess
from tests.standin.rooms import Crowd, Move, is_board
from tests.standin.server import Exchange

_ERRORS = re.compile(r" ERROR (?!discord\.shard).*\nTraceback")
"""What the bot did not expect. discord.py also logs a failure to connect in this way."""


def audit_games(bot: BotProcess, crowd: Crowd) -> dict[str, int]:
    """For when everybody has played to the end. Nobody gave up, and each played one game."""
    channels = set(crowd.channels)
    guesses = bot.sql("SELECT channel_id, turn, guess, 0 FROM moves JOIN games ON id = game_id")
    secrets = bot.sql(
        """SELECT channel_id, turn, secret, 1 FROM puzzles JOIN games ON id = game_id
           WHERE kind = 'duel'"""
    )
    stored = Counter(Move(*row) for row in guesses + secrets if row[0] in channels)
    games = [
        row for row in bot.sql("SELECT channel_id, phase, stop FROM games") if row[0] in channels
    ]
    played_out = {channel_id for channel_id, phase, stop in games if phase == "over" and not stop}
    return {
        "games not played to their end": len(channels - played_out),
        "games started twice": len(games) - len({channel_id for channel_id, *_ in games}),
        "forfeits": sum(stop == "timed_out" for *_, stop in games),
        "moves lost": len(crowd.seen - set(stored)),
        "moves doubled": (stored - Counter(crowd.made)).total(),
        "exceptions in the log": len(_ERRORS.findall(bot.log)),
    }


def audit_channels(bot: BotProcess, crowd: Crowd) -> dict[str, int]:
    """For when nobody is acting and the bot has had time to catch up."""
    channels = set(filter(bot.discord.has_bot, crowd.channels)) - crowd.private
    untrue = not_one = crowded = 0
    with closing(connect(bot.database)) as db:
        tx = Tx(db, bot.discord.now(), HostDefaults(), Random(0))
        for game_id, channel_id, kind in bot.sql("SELECT id, channel_id, kind FROM games"):
            if channel_id in channels and (game := boards.current(tx, game_id)):
                view = board(language(game.language), game).view
                assert view
                messages = bot.discord.history(channel_id)
                shown = [_timeless(m["components"]) for m in messages if is_board(m)]
                untrue += sum(each != _timeless(view.to_components()) for each in shown)
                not_one += len(shown) != 1
                crowded += len(messages) > (2 if kind == "duel" else 1)
    return {
        "untrue boards": untrue,
        "games without exactly one board": not_one,
        "games with a message too many": crowded,
        "public messages of private games": sum(map(len, map(bot.discord.history, crowd.private))),
        "jobs left undone": len(bot.sql("SELECT 1 FROM outbox")),
    }


def audit_without_bot(bot: BotProcess, crowd: Crowd) -> dict[str, int]:
    """For when the games have ended in the places where the bot is not present."""
    places = [bot.discord.places[each] for each in crowd.channels if not bot.discord.has_bot(each)]
    channels = {place.channel_id for place in places}
    closed = channels | {user_id + DM_OFFSET for place in places for user_id in place.people}
    called = (re.search(r" /channels/(\d+)", call) for call in bot.discord.calls)
    untrue = 0
    with closing(connect(bot.database)) as db:
        tx = Tx(db, bot.discord.now(), HostDefaults(), Random(0))
        for game_id, channel_id in bot.sql("SELECT id, channel_id FROM games"):
            if channel_id in channels and (game := boards.current(tx, game_id)):
                view = board(language(game.language), game).view
                assert view
                *_, last = filter(is_board, bot.discord.history(channel_id))
                # A line that pings may stand above the board.
                untrue += _timeless(last["components"][-1:]) != _timeless(view.to_components())
    ranked = bot.sql("SELECT user_id FROM totals UNION SELECT user_id FROM ratings")
    people = {user_id for place in places for user_id in place.people}
    return {
        "calls to channels without the bot": sum(int(c[1]) in closed for c in called if c),
        "untrue last boards without the bot": untrue,
        "players ranked without the bot": sum(user_id in people for (user_id,) in ranked),
    }


def calls_per_action(exchanges: list[Exchange]) -> float:
    """The mean without the bot, of actions that were not lost, repeated, deferred or failed."""
    return fmean(each.calls for each in exchanges if not (each.met_fault or each.deferred))


async def audit_channels_at_rest(
    bot: BotProcess, crowd: Crowd, patience: float = 45
) -> dict[str, int]:
    """Wait for the bot to put everything right, for as long as it keeps calling Discord."""
    calls, called_at = 0, time.perf_counter()
    began = called_at
    while True:
        now = time.perf_counter()
        if calls != len(bot.discord.calls):
            calls, called_at = len(bot.discord.calls), now
        if now - called_at > patience or now - began > 10 * patience:
            return audit_channels(bot, crowd)
        if not bot.sql("SELECT 1 FROM outbox"):
            faults = audit_channels(bot, crowd)
            if not any(faults.values()):
                return faults
        await asyncio.sleep(0.25)


def _timeless(components: object) -> str:
    """A countdown moves with every outage, and a board is not redrawn for a short one."""
    return re.sub(r"<t:\d+", "<t:", json.dumps(components, sort_keys=True))
