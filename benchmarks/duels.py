"""The part of the network benchmark that sets a duel of codes at once beside one by turns."""

import asyncio
from dataclasses import replace
from random import Random
from statistics import fmean, median

from benchmarks.measure import Row, spread
from engine import score
from engine.games.duel import Duel, challenge
from engine.games.duel_terms import Terms
from engine.games.duel_view import CHALLENGED, CHALLENGER, other
from engine.kinds import Outcome
from engine.targets.code import CodeRules
from tests.standin.audit import audit_channels_at_rest, audit_games
from tests.standin.games import CODES, Style, play_duel
from tests.standin.players import PATIENCE
from tests.standin.process import BotProcess
from tests.standin.rooms import Crowd, Room

DUELS, MODELLED, PAR = 100, 1000, 6
THINKING = 10, 40
"""The least and most seconds for which a player thinks before each step."""
FAST = Style(guesses=8, typed=0, with_codes=1)
LONGEST = 900
"""Seconds after which a run counts as stuck."""


def fitting_guesses(random: Random, secret: str) -> list[str]:
    """The guesses of a player who always tries a code that fits every answer."""
    codes, guesses = CODES, list[str]()
    while len(guesses) < PAR and secret not in guesses:
        guesses.append(guess := random.choice(codes))
        answer = score(secret, guess)
        codes = [code for code in codes if score(code, guess) == answer]
    return guesses


async def _think(random: Random) -> None:
    await asyncio.sleep(random.uniform(*THINKING))


async def duels_of_codes(bot: BotProcess, ids: Crowd) -> list[Row]:
    """`ids` is an earlier crowd of the same run, whose channels and players are not used again."""
    discord = bot.discord
    fast, at_once, by_turns = (Crowd(discord, patience=PATIENCE, ids=ids.ids) for _ in range(3))
    await asyncio.wait_for(
        asyncio.gather(*(play_duel(Room(fast), FAST) for _ in range(DUELS))), LONGEST
    )
    taps, round_trip = fast.waits["submit"], min(discord.network.round_trip)
    in_time = sum(wait <= 1 + round_trip for wait in taps) / len(taps)
    await bot.outbox_empty(LONGEST)

    def as_before(room: Room) -> None:
        bot.sql("UPDATE games SET at_once = 0, revision = random() WHERE channel_id = ?", room.id)

    careful = Style(PAR, 1, _think, typed=0, with_codes=1, solver=fitting_guesses)
    styles = [(at_once, careful), (by_turns, replace(careful, by_turns=as_before))] * DUELS

    async def begin(delay: float, crowd: Crowd, style: Style) -> None:
        await asyncio.sleep(delay)
        await play_duel(Room(crowd), style)

    games = (begin(number / 4, *each) for number, each in enumerate(styles))
    await asyncio.wait_for(asyncio.gather(*games), LONGEST)
    faults = 0
    for crowd in (fast, at_once, by_turns):
        faults += sum((await audit_channels_at_rest(bot, crowd) | audit_games(bot, crowd)).values())
    took, before = fmean(at_once.waits["duel"]), fmean(by_turns.waits["duel"])
    messages = max(len(discord.history(channel)) for channel in at_once.channels)
    pings = max(discord.pings[channel].total() for channel in at_once.channels)
    return [
        (
            "Guesses that show within 1 s of the round trip, with both guessing at once",
            f"{in_time:.2%} of {len(taps):,}; {spread(taps)}",
            "at least 99%",
            in_time >= 0.99,
        ),
        (
            "From Accept to the result, at once beside by turns",
            f"{took / before:.2f}× ({took:.0f} s; by turns {before:.0f} s)",
            "at most 0.65×",
            took <= 0.65 * before,
        ),
        ("Most messages that a duel at once leaves", str(messages), "2", messages == 2),
        ("Most pings in it", str(pings), "at most 3", pings <= 3),
        ("Faults that the soak's audit finds in duels of codes", str(faults), "0", faults == 0),
        *_fairness(median(by_turns.waits["DM"])),
    ]


def _fairness(ping_takes: float) -> list[Row]:
    """Play such duels on the engine alone. Whoever set first starts a measured ping later."""
    random = Random(0)
    duels = [_modelled_duel(random, ping_takes) for _ in range(MODELLED)]
    draws = fmean(Outcome.DRAW in duel.outcomes for duel in duels)
    wins = {
        "the challenger": fmean(duel.outcomes[CHALLENGER] is Outcome.WIN for duel in duels),
        "whoever set last": fmean(
            duel.outcomes[duel.set_first or 0] is Outcome.LOSS for duel in duels
        ),
    }
    return [
        (f"Draws in {MODELLED:,} such duels", f"{draws:.1%}", "under 2%", draws < 0.02),
        *(
            (f"Wins of {who}", f"{share:.1%}", "45% to 55%", 0.45 <= share <= 0.55)
            for who, share in wins.items()
        ),
    ]


def _modelled_duel(random: Random, ping_takes: float) -> Duel:
    duel = challenge(Terms(CodeRules(guesses=PAR), at_once=True)).accept(CHALLENGED)
    moves = []
    for at, setter in zip((0, ping_takes), random.sample((0, 1), 2), strict=True):
        duel = duel.set_secret(setter, secret := random.choice(CODES))
        for guess in fitting_guesses(random, secret):
            moves.append((at := at + random.uniform(*THINKING), other(setter), guess))
    for _, seat, guess in sorted(moves):
        duel = duel.guess(seat, guess)
    return duel
