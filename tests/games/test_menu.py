"""The menu, and playing every game from it with no command."""

from random import Random

import discord
import pytest

from bot.ui import ids
from tests.games.test_puzzles import fitting
from tests.support.fakes import Clock
from tests.support.messages import buttons, components, text, word_count
from tests.support.mocks import Caller, offline_bot
from tests.support.world import refusal

ENTRIES = ["Play", "Clues", "Pegs", "Word", "Puzzle", "Daily", "Duel", "Race", "Standings"]
YEAR = 365 * 86400


@pytest.fixture
async def menu(world):
    return await world.menu()


@pytest.mark.parametrize(
    ("label", "secret"), [("Play", "1234"), ("Clues", "1234"), ("Pegs", "1122"), ("Word", "banana")]
)
async def test_a_solo_game_is_played_with_no_command(world, menu, label, secret):
    first = (await world.press(world.alice, label, menu)).response
    assert word_count(first) <= 35
    await world.fill(world.alice, "Guess", guess=secret)
    assert "You win!" in world.board
    assert list(buttons((await world.press(world.alice, "More games")).response)) == ENTRIES


async def test_the_daily_is_played_with_no_command(world, menu):
    first = (await world.press(world.alice, "Daily", menu)).response
    assert word_count(first) <= 35
    assert "You win!" in refusal(await world.fill(world.alice, "Guess", first, guess="1234"))


async def test_a_puzzle_is_played_with_no_command(world, menu):
    world.bot.runner.random = Random(0)
    first = (await world.press(world.alice, "Puzzle", menu)).response
    [answer] = fitting(first)
    assert "Solved!" in refusal(await world.fill(world.alice, "Guess", first, guess=answer))


async def test_a_race_is_played_with_no_command(world, menu):
    await world.press(world.alice, "Race", menu)
    await world.press(world.bob, "Join")
    await world.press(world.alice, "Start")
    card = world.boards()[-1]
    for _ in range(3):
        for racer in (world.alice, world.bob):
            own = (await world.press(racer, "Play", card)).response
            assert word_count(own) <= 35
            await world.fill(racer, "Guess", own, guess="1234")
        await world.wait(60)
    assert "Alice wins!" in world.board


async def test_a_duel_is_played_with_no_command(world, menu):
    await world.fill(world.alice, "Duel", menu)
    assert "Open challenge from Alice" in world.board
    assert "1 round, 15 minutes a move" in world.board
    await world.press(world.bob, "Accept")
    for setter, breaker, word in ((world.alice, world.bob, "fig"), (world.bob, world.alice, "ox")):
        await world.fill(setter, "Set secret", secret=word)
        for letter in word.upper():
            await world.press(breaker, letter)
    assert "Alice wins!" in world.board


async def test_a_duel_against_the_computer_is_played_with_no_command(world, menu):
    await world.fill(world.alice, "Duel", menu, opponent=[world.me], game=["score"])
    await world.fill(world.alice, "Set secret", secret="5678")
    await world.tick()
    await world.fill(world.alice, "Guess", guess="1234")
    assert "Alice wins!" in world.board


async def test_a_button_brings_back_an_open_game_and_otherwise_uses_the_defaults(world, menu):
    await world.slash(world.manager, "manage settings", digits=5)
    await world.press(world.alice, "Play", menu)
    await world.fill(world.alice, "Guess", guess="56789")
    await world.press(world.alice, "Play", menu)
    other = await world.press(world.alice, "Pegs", menu)
    assert other.followups[0].ephemeral
    await world.tick()
    [_, board] = world.boards()
    assert "`56789`" in text(board)


async def test_the_menu_never_changes_and_outlives_a_restart(world, menu):
    before = list(components(world.boards()[0]))
    await world.restart(after=YEAR)
    world.bot.runner.random = Random(0)
    for label in ENTRIES:
        for member in (world.member(f"{label} fan"), world.alice):
            answer = await world.press(member, label, menu)
            assert answer.modal or answer.response.id != menu.id
    await world.tick()
    assert list(components(world.boards()[0])) == before
    assert world.boards()[0].edited_at is None


def test_the_menus_ids_name_no_game_so_that_they_outlive_upgrades_and_restores():
    posted = "play:score play:word puzzle daily duel race standings standings:daily menu"
    asked = [ids.parse(f"cb:{each}") for each in posted.split()]
    assert all(asked)
    assert not any(isinstance(each, ids.OnGame) for each in asked)


async def test_only_a_manager_posts_the_menu(store):
    async with offline_bot(store, Clock()) as bot:
        assert "Manage Server" in (await Caller(bot, 1, "Alice").slash("manage menu")).refusal


async def test_a_ban_and_the_limit_on_games_hold_at_the_menu(world, menu):
    await world.slash(world.manager, "moderate ban", member=world.bob)
    for label in ENTRIES:
        assert "banned" in refusal(await world.press(world.bob, label, menu))
    for _ in range(10):
        await world.press(world.alice, "Play", menu)
        await world.fill(world.alice, "Guess", guess="1234")
    assert (
        refusal(await world.press(world.alice, "Play", menu)).split()[:4]
        == (refusal(await world.slash(world.alice, "play")).split()[:4])
    )


async def test_where_members_may_not_write_a_button_starts_only_private_games(world):
    silence = {world.alice: discord.PermissionOverwrite(send_messages=False)}
    news = world.server.create_text_channel("news", overwrites=silence)
    menu = await world.menu(news)
    assert "6 guesses left" in refusal(await world.press(world.alice, "Play", menu))
    for label in ("Duel", "Race"):
        answer = await world.press(world.alice, label, menu)
        assert "can't send messages" in refusal(answer)
        assert list(buttons(answer.response)) == ["Play", "Puzzle", "Daily"]
    assert "7 guesses left" in refusal(await world.press(world.alice, "Daily", menu))
    assert len(world.messages(news)) == 1
    card = (await world.slash(world.bob, "challenge", channel=news)).response
    assert "can't send messages" in refusal(await world.press(world.alice, "Accept", card))


async def test_the_bots_dm_offers_what_works_there(world):
    menu = await world.dm(world.alice, "hello")
    assert list(buttons(menu)) == ["Play", "Clues", "Pegs", "Word", "Puzzle", "Duel"]
    board = (await world.alice.user.click(menu, label="Play")).response
    assert "Just type your guess" in text(board)
    assert word_count(board) <= 35
    await world.fill(world.alice.user, "Duel", menu)
    assert "Type it here, or press **Set secret**" in text(world.dms(world.alice)[-1])
    assert "Set secret" in buttons(world.dms(world.alice)[-1])


async def test_challenge_in_a_members_menu_opens_the_form_with_them_filled_in(world):
    form = await world.alice.context_menu(world.channel, "Challenge", world.bob)
    await world.submit(world.alice, form, game=["pegs"], rounds=["2"], pace=["slow"])
    for term in ("Alice challenges Bob", "Pegs", "2 rounds, 24 hours a move"):
        assert term in world.board


@pytest.mark.parametrize("whom", ["banned", "another bot", "oneself"])
async def test_the_form_refuses_an_opponent_as_the_command_does(world, menu, whom):
    await world.slash(world.manager, "moderate ban", member=world.bob)
    robot = world.server.add_member(world.env.create_user("Robot", bot=True))
    opponent = {"banned": world.bob, "another bot": robot, "oneself": world.alice}[whom]
    by_command = refusal(await world.slash(world.alice, "challenge", member=opponent))
    assert refusal(await world.fill(world.alice, "Duel", menu, opponent=[opponent])) == by_command


async def test_the_form_refuses_a_game_that_was_turned_off_while_it_was_open(world, menu):
    form = await world.press(world.alice, "Duel", menu)
    await world.slash(world.manager, "manage settings", free_words=False)
    by_command = refusal(await world.slash(world.alice, "challenge", game="words"))
    assert refusal(await world.submit(world.alice, form)) == by_command
    await world.fill(world.alice, "Duel", menu)
    assert "Real words" in world.board


async def test_the_legend_reads_the_latest_score(world, menu):
    await world.press(world.alice, "Play", menu)
    await world.fill(world.alice, "Guess", guess="1562")
    assert "1.1 means 1 in the right place, and 1 more elsewhere" in world.board


async def test_duel_me_on_a_welcome_of_an_earlier_release_still_works(world):
    old = discord.ui.View().add_item(discord.ui.Button(label="Duel me", custom_id="cb:duelme"))
    old.stop()
    await world.bot.get_partial_messageable(world.channel.id).send("Hi!", view=old)
    await world.press(world.alice, "Duel me")
    assert "Set secret" in buttons(world.boards()[-1])
