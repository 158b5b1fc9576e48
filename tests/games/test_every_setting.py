"""Each member of `Setting` can be set, is shown, can be cleared, and does not outlive a purge."""

import pytest

from bot.play.people.manage import Setting
from bot.store import purge, servers
from bot.store.servers import Server
from tests.support.world import refusal

# A value for each setting, and how `/manage settings` then shows it. None is the test's channel.
EXAMPLES = {
    Setting.DIGITS: (7, "**Digits:** 7"),
    Setting.GUESSES: (13, "mode: 13"),
    Setting.TIMEZONE: ("Asia/Tokyo", "Asia/Tokyo"),
    Setting.DAILY_CHANNEL: (None, "**Daily channel:** <#"),
    Setting.GAMES_CHANNEL: (None, "**Games channel:** <#"),
    Setting.BLOCKED_WORDS: ("radish", "radish"),
    Setting.LANGUAGE: ("fr", "Français"),
    Setting.FREE_WORDS: (False, "not allowed"),
}


async def settings(world, **options):
    return refusal(await world.slash(world.manager, "manage settings", **options))


async def choose(world, setting):
    value, shown = EXAMPLES[setting]
    assert shown not in await settings(world)
    await settings(world, **{setting.value: world.channel if value is None else value})
    assert shown in await settings(world)
    return shown


async def purge_with_a_game_left(world):
    """Purge the server while a member plays on through their own install, which keeps its row."""
    await world.slash(world.alice, "play")

    def run(db):
        db.execute("UPDATE games SET by_interaction = 1 WHERE phase != 'over'")
        db.execute("UPDATE servers SET left_at = 1")
        purge.purge_some(db, left_before=1, most_games=10)
        assert db.execute("SELECT left_at FROM servers").fetchone()[0] is None
        return servers.load(db, world.server.id)

    return await world.store.write(run)


@pytest.mark.parametrize("setting", Setting)
async def test_a_setting_is_set_shown_cleared_and_purged(world, setting):
    shown = await choose(world, setting)
    await settings(world, clear=setting.value)
    assert shown not in await settings(world)
    await choose(world, setting)
    untouched = Server(world.server.id, blocked_words=servers.blocklist(""))
    assert await purge_with_a_game_left(world) == untouched


async def test_a_purge_empties_a_table_that_it_was_never_told_of(world):
    await world.store.write(
        lambda db: db.execute(f"CREATE TABLE waves AS SELECT {world.server.id} AS server_id")
    )
    await purge_with_a_game_left(world)
    assert not await world.store.read(lambda db: db.execute("SELECT * FROM waves").fetchall())
