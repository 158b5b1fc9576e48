"""Duels and solo games, public, private and without the bot, played through all kinds of fault."""

from collections import Counter
from random import Random
from statistics import fmean

from benchmarks.measure import none_of, report, scratch_bot, seconds
from tests.standin.audit import calls_per_action
from tests.standin.games import Style
from tests.standin.soak import Soak, Trouble

PAIRS, WITHOUT_BOT = 100, 30
DUEL, SOLO = Style(guesses=5, closed_dms=0.1, with_codes=0.5), Style(guesses=20)
TROUBLES: Counter[Trouble] = Counter(
    {
        Soak.kill: 6,
        Soak.kill_and_look: 2,
        Soak.long_outage: 2,
        Soak.lose_session: 4,
        Soak.lose_connection: 2,
    }
)


async def main(seed: int = 0) -> bool:
    troubles = Random(seed).sample(list(TROUBLES.elements()), TROUBLES.total())
    async with scratch_bot(STANDIN_QUICK="1") as bot:
        bot.control_time()
        soak = Soak(bot, seed)
        took = await seconds(soak.run(PAIRS, WITHOUT_BOT, DUEL, SOLO, troubles))

    crowd, calls = soak.crowd, len(bot.discord.calls)
    exchanges = bot.discord.exchanges.values()
    costs = [each.calls for each in exchanges if not bot.discord.has_bot(each.channel_id)]
    answered, untroubled = list(filter(None, costs)), calls_per_action(crowd.smooth)
    return report(
        f"Soak, seed {seed}",
        ("Guesses and secrets that players saw taken", f"{len(crowd.seen):,}", "", True),
        ("Actions that seemed lost", f"{crowd.repeats:,}", "", True),
        ("Calls to Discord", f"{calls:,} in {took:.0f} s", "", True),
        (
            "Calls per untroubled action without the bot, by turns",
            f"{untroubled:.3f}",
            "1",
            untroubled == 1,
        ),
        (
            "The same at once, where moves cross",
            f"{calls_per_action(crowd.crossing):.3f}",
            "",
            True,
        ),
        (
            "Calls per answered action there, with retries and refusals",
            f"{fmean(answered):.3f} over {len(answered):,}",
            "",
            True,
        ),
        (
            "Clocks that were running when a long outage began",
            str(soak.clocks_at_risk),
            "some",
            soak.clocks_at_risk > 0,
        ),
        *none_of(soak.faults),
    )
