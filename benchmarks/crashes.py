"""SIGKILL with moves in flight, 200 times over; and how long a polite stop takes at worst."""

from random import Random

from benchmarks.measure import report, scratch_bot, seconds
from tests.standin.crashes import audit, crash_repeatedly
from tests.standin.players import Player
from tests.standin.process import until

KILLS = 200


async def main() -> bool:
    async with scratch_bot() as bot:
        ledger = await crash_repeatedly(bot, KILLS, Random(0))
        faults = audit(bot, ledger)

        await bot.start()
        hung = bot.discord.fail("POST /channels", "hang")
        card = await Player(bot.discord, 1).slash("challenge", member=2)
        await Player(bot.discord, 2).press(card, "Accept")
        await until(lambda: hung.hits)
        took = await seconds(bot.stop())
        status = await bot.stop()

    return report(
        "Crashes",
        (f"Moves accepted across {KILLS} kills", f"{len(ledger.accepted):,}", "", True),
        ("Forms submitted after a kill", f"{ledger.old_forms:,}", "", True),
        *((name.capitalize(), str(found), "0", found == 0) for name, found in faults.items()),
        (
            "SIGTERM while a call to Discord hangs",
            f"exit {status} after {took:.1f} s",
            "exit 0 within 5 s",
            status == 0 and took < 5,
        ),
    )
