"""The demo's page on a phone: its message box, its scrolling and its bar of players."""

from random import Random

import pytest
from playwright.async_api import expect

from bot.demo.server import demo_server
from bot.settings import Settings
from scripts.browser import playing

PHONE = (360, 640)


@pytest.fixture
async def demo():
    async with demo_server(Settings(), Random(1)) as pages:
        yield pages


@pytest.fixture
async def alice(demo):
    async with playing(demo.channel.url, *PHONE) as player:
        yield player


async def test_one_enter_runs_a_command(alice):
    for command in ("/play", "/race", "/challenge", "/stats", "/leaderboard"):
        before = await alice.messages.count()
        await alice.say(command)
        assert await alice.messages.count() == before + 1, command
        assert await alice.box.input_value() == ""
        assert await alice.page.locator(".command-popup").is_hidden()
    assert "⚠️" not in await alice.read()


async def test_enter_completes_a_half_typed_command_and_then_runs_it(alice):
    await alice.say("/pla")
    assert await alice.page.locator(".command-chip").inner_text() == "/play"
    await alice.key("Enter")
    await alice.sees("6 guesses left")


async def test_enter_takes_the_option_that_the_arrow_keys_chose(alice):
    await alice.say("/pla")
    await alice.key("ArrowDown")
    await alice.key("Enter")
    assert await alice.page.locator(".command-pill").count() == 1


async def test_send_stays_on_the_screen_when_a_command_is_picked_from_the_list(alice):
    await alice.type("/")
    await alice.pick("/play")
    await alice.pick("mode")
    await alice.pick("clues")
    await alice.send()
    await alice.sees("misplaced")


async def test_the_answer_to_ones_own_action_comes_into_view(alice):
    await alice.say("/play mode:score")
    await alice.fill("Guess", "0123")
    await alice.sees("5 guesses left")
    for guess in ("1", "12", "123", "12345"):
        await alice.fill("Guess", guess)
        await expect(alice.messages.last).to_be_in_viewport(ratio=0.9)
    await alice.fill("Guess", "4567")
    await alice.sees("4 guesses left")
    await alice.say("/stats")
    await alice.sees("📊 Alice")
    await alice.say("good luck")
    await alice.sees("good luck")


async def test_two_tabs_both_follow_a_duel_whose_secrets_are_set_by_form(demo, alice):
    bob = await alice.tab(demo.channel.url)
    await bob.become("Bob")
    await alice.say("/challenge member:@Bob game:dictionary rounds:1")
    await bob.sees("challenges you")
    await bob.press("Accept")
    for setter, breaker, word in [(alice, bob, "banana"), (bob, alice, "orange")]:
        await setter.sees("Set secret")
        await setter.fill("Set secret", word)
        for player in (setter, breaker):
            await player.sees(" ".join("_" * len(word)))
        await breaker.fill("Guess", word)
    for player in (alice, bob):
        await player.sees("Rematch")


async def test_the_bar_keeps_the_player_between_the_channel_and_their_dms(alice):
    person = alice
    await person.become("Bob")
    await person.go("Bob's DMs")
    await person.say("/play")
    await person.become("Carol")
    assert await person.messages.count() == 1  # the menu, and not Bob's game
    await person.go("Channel")
    await person.say("good luck")
    assert "Carol" in await person.messages.last.inner_text()
    for link in await person.page.locator("#toolbar").get_by_role("link").all():
        await expect(link).to_be_in_viewport(ratio=1)
    await expect(person.page.locator("#send-message")).to_be_in_viewport(ratio=1)
