"""A name is stored as it is and masked as it is shown, so a change to the list works both ways."""

from engine.words.screen import MASK
from tests.support.messages import text
from tests.support.world import refusal

MASKED = MASK * len("Radish")


async def settings(world, **options):
    await world.slash(world.manager, "manage settings", **options)
    await world.tick()


async def test_a_blocked_word_leaves_a_name_everywhere_and_comes_back_when_unblocked(world):
    radish = world.member("Radish")
    await world.slash(radish, "daily", guess="1234")
    await world.slash(radish, "play")
    await world.slash(radish, "race")

    async def everywhere():
        asked = [
            await world.slash(world.alice, "leaderboard", board="daily"),
            await world.slash(world.alice, "stats", member=radish),
        ]
        return [*map(text, world.messages()[:3]), *(text(each.response) for each in asked)]

    await settings(world, block="radish")
    assert [MASKED in shown and "Radish" not in shown for shown in await everywhere()] == [True] * 5
    await settings(world, unblock="radish")
    assert ["Radish" in shown and MASK not in shown for shown in await everywhere()] == [True] * 5


async def test_a_name_that_was_blocked_before_its_first_game_is_shown_once_unblocked(world):
    await settings(world, block="radish")
    await world.slash(world.member("Radish"), "daily", guess="1234")
    assert MASKED in world.notices[-1]
    await settings(world, unblock="radish")
    assert "Radish" in world.notices[-1]


async def test_the_midnight_post_and_the_list_of_bans_mask_a_name_too(world):
    radish = world.member("Radish")
    await settings(world, daily_channel=world.channel)
    await world.slash(radish, "daily", guess="1234")
    await world.wait(24 * 3600)
    assert "Radish" in world.notices[-1]
    await settings(world, block="radish")
    assert "Radish" not in "".join(world.notices)
    await world.slash(world.manager, "moderate ban", member=radish)
    assert MASKED in refusal(await world.slash(world.manager, "moderate list"))


async def test_blocking_a_word_redraws_no_board_that_it_leaves_as_it_is(world):
    await world.slash(world.alice, "play")
    await settings(world, block="radish")
    assert world.boards()[0].edited_at is None
