"""SIGKILL with moves in flight, again and again; and how long a polite stop takes at worst."""

from random import Random

from benchmarks.measure import none_of, report, scratch_bot, seconds
from tests.standin.crashes import audit, crash_repeatedly
from tests.standin.players import Player
from tests.standin.process import until

KILLS = 200
BACKLOG = 120
"""Jobs: three seconds of calls to Discord. An outbox that does not drain soon holds more."""


async def main(kills: int = KILLS, seed: int = 0) -> bool:
    async with scratch_bot() as bot:
        ledger = await crash_repeatedly(bot, kills, Random(seed))
        faults = await audit(bot, ledger)

        hung = bot.discord.fail("POST /channels", "hang")
        card = await Player(bot.discord, 1).slash("challenge", member=2)
        await Player(bot.discord, 2).press(card, "Accept")
        await until(lambda: hung.hits)
        took = await seconds(bot.stop())
        status = await bot.stop()

    duellists = ledger.duellists
    return report(
        "Crashes",
        (f"Solo moves accepted across {kills:,} kills", f"{len(ledger.accepted):,}", "", True),
        (
            "Guesses and secrets accepted in duels",
            f"{len(duellists.seen):,} in {len(duellists.channels):,} duels",
            "more than the kills",
            len(duellists.seen) > kills,
        ),
        ("Forms submitted after a kill", f"{ledger.old_forms:,}", "", True),
        (
            "Most jobs waiting at a start",
            f"{ledger.backlog:,}",
            f"at most {BACKLOG}",
            ledger.backlog <= BACKLOG,
        ),
        *none_of(faults),
        (
            "SIGTERM while a call to Discord hangs",
            f"exit {status} after {took:.1f} s",
            "exit 0 within 5 s",
            status == 0 and took < 5,
        ),
    )
