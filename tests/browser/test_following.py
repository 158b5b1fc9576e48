"""The demo's page keeps up with the conversation: long ones, tall messages and other viewers."""

import pytest
from playwright.async_api import expect

from bot.demo.server import demo_server
from bot.settings import Settings
from bot.ui.pages.help import welcome
from bot.ui.text.catalogues import language
from scripts.browser import playing
from tests.support.fakes import Codes

PHONE = (360, 640)


@pytest.fixture
async def demo():
    async with demo_server(Settings(), Codes()) as pages:
        yield pages


@pytest.fixture
async def alice(demo):
    async with playing(demo.channel.url, *PHONE) as player:
        yield player


async def test_an_answer_is_shown_after_earlier_messages_were_loaded(demo, alice):
    for number in range(60):
        await demo.channel.viewers[1].send(demo.channel.channel, f"chat {number}")
    await alice.say("hello")
    await alice.load_earlier()
    await alice.press("Play")
    await alice.sees("6 guesses left")
    await alice.load_earlier()
    await alice.say("/stats")
    await alice.sees("📊 Alice")


async def test_a_tall_page_that_replaces_another_opens_at_its_top(alice):
    await alice.say("/help")
    await alice.press("Duels")
    page = alice.messages.last
    assert (await page.bounding_box())["height"] > (await alice.timeline.bounding_box())["height"]
    await expect(page.get_by_role("heading").first).to_be_in_viewport(ratio=1)


async def test_a_tall_board_stays_at_its_newest_guess_and_its_buttons(alice):
    await alice.say("/play mode:score guesses:30")
    for number in range(56, 76):
        await alice.say(f"/guess 01{number}" if number % 11 else "/guess 0189")
    await alice.fill("Guess", "9876")
    board = alice.messages.last
    assert (await board.bounding_box())["height"] > (await alice.timeline.bounding_box())["height"]
    await alice.sees("9876")
    await expect(board.get_by_role("button", name="Guess")).to_be_in_viewport(ratio=1)


async def test_a_drop_down_follows_its_message_for_every_viewer(demo, alice):
    bob = await alice.tab(demo.channel.url)
    await bob.become("Bob")
    await alice.say("/leaderboard")
    await bob.sees("🏆 Solo leaderboard")
    for board in ("Duels", "Races", "Solo"):
        await alice.timeline.get_by_role("combobox").first.click()
        await alice.page.get_by_role("option", name=board).click()
        for viewer in (alice, bob):
            await expect(viewer.messages.last).to_contain_text(f"🏆 {board} leaderboard")
            await expect(viewer.timeline.get_by_role("combobox").first).to_contain_text(board)


async def test_the_welcomes_channel_is_picked_and_cleared_by_a_manager_for_all_to_see(demo, alice):
    channel = demo.channel.env.bot.get_partial_messageable(demo.channel.channel.id)
    await channel.send(**welcome(language("en")).for_send())
    bob = await alice.tab(demo.channel.url)
    await bob.become("Bob")

    async def both_show(text):
        for viewer in (alice, bob):
            await expect(viewer.timeline.get_by_role("combobox")).to_contain_text(text)

    await alice.choose("Games channel", "codebreaker")
    await both_show("codebreaker")
    await alice.press("Clear selection")
    await both_show("everywhere")
    await bob.choose("Games channel", "codebreaker")
    await bob.sees("Manage Server")
    await both_show("everywhere")


async def test_a_dm_opens_on_the_menu_of_the_games_that_it_has(alice):
    await alice.go("Alice's DMs")
    await alice.sees("Crack my digits")
    assert "Race" not in await alice.read()
    await alice.press("Play")
    await alice.say("1234")
    await alice.sees("You win!")
