"""The timer, on a clock that the test moves."""

from bot.play import lookup
from bot.play.chores.outages import Coverage
from engine.kinds import DAY
from tests.support.mocks import SERVER


async def test_a_freeze_in_the_middle_of_a_tick_ends_no_game(bot, alice, clock):
    coverage = Coverage(shards_up=frozenset({0}), present=frozenset({SERVER}))
    bot.gateway.coverage = lambda: coverage
    await alice.slash("play")
    await bot.timer.tick()

    async def freeze():
        clock.now += 30 * DAY

    bot.boards.save_shown = freeze
    await bot.timer.tick()
    assert not (await bot.runner.read(lookup.by_id, 1)).over
