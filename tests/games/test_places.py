"""Public games start only where a place is open. Everywhere else the bot plays in private."""

from random import Random

import discord
import pytest
from discord import PermissionOverwrite as Overwrite

from tests.games.test_puzzles import fitting
from tests.support.messages import buttons, components, text
from tests.support.world import refusal

DAY = 86400
WAYS = {}
"""Steps that return a place that is closed to Alice, a menu there, and the channel to link to."""


def way(steps):
    WAYS[steps.__name__] = steps
    return steps


async def settings(world, **options):
    return refusal(await world.slash(world.manager, "manage settings", **options))


async def channel(world, denied_to=None, category=None, **permissions):
    overwrites = {denied_to: Overwrite(**permissions)} if denied_to else None
    made = world.server.create_text_channel("other", overwrites=overwrites, category=category)
    await world.env.settle()
    return made


@way
async def outside_the_games_channel(world):
    await settings(world, games_channel=world.channel)
    return await channel(world), world.channel


@way
async def in_a_thread_of_another_channel(world):
    other, link = await outside_the_games_channel(world)
    return await world.thread(other), link


@way
async def outside_the_category(world):
    category = world.server.create_category("fun")
    await settings(world, games_channel=category)
    return await channel(world, category=world.server.create_category("work")), category


@way
async def in_a_post_of_another_forum(world):
    ours, theirs = map(world.server.create_forum_channel, ("ours", "theirs"))
    await world.env.settle()
    await settings(world, games_channel=ours)
    return await world.thread(theirs), ours


@way
async def after_the_games_channel_is_deleted(world):
    doomed = await channel(world)
    await settings(world, games_channel=doomed)
    await world.delete(doomed)
    return world.channel, None


@way
async def where_the_member_may_not_write(world):
    return await channel(world, world.alice, send_messages=False), None


@way
async def where_the_member_may_not_write_in_threads(world):
    parent = await channel(world, world.alice, send_messages_in_threads=False)
    return await world.thread(parent), None


@way
async def where_the_member_may_not_use_commands(world):
    return await channel(world, world.alice, use_application_commands=False), None


@way
async def where_the_bot_may_not_look(world):
    return await channel(world, world.bot.user, view_channel=False), None


@way
async def where_the_bot_may_not_write(world):
    return await channel(world, world.bot.user, send_messages=False), None


@way
async def where_the_bot_may_not_write_in_threads(world):
    parent = await channel(world, world.bot.user, send_messages_in_threads=False)
    return await world.thread(parent), None


@way
async def where_the_bot_is_shut_out_and_there_is_a_games_channel(world):
    await settings(world, games_channel=world.channel)
    return await channel(world, world.bot.user, view_channel=False), world.channel


class Visitor:
    """Alice, who tries everything in one place: by tap and, where she has them, by command."""

    def __init__(self, world, place, menu, link, random):
        self.world, self.place, self.menu, self.link, self.random = world, place, menu, link, random
        self.alice = world.alice
        self.has_commands = "play" in self.alice.available_commands(place)

    async def ask(self, by_command, label, command, **options):
        if by_command and self.has_commands:
            return await self.world.slash(self.alice, command, channel=self.place, **options)
        return await self.world.press(self.alice, label, self.menu)

    async def guess(self, board, guess):
        return (await self.world.fill(self.alice, "Guess", board, guess=guess)).response

    def assert_refused(self, answer):
        said = refusal(answer)
        assert "in private" in said
        assert (self.link.mention in said) if self.link else ("<#" not in said)

    async def solo(self, by_command):
        label, secret = self.random.choice(
            [("Play", "1234"), ("Clues", "1234"), ("Pegs", "1122"), ("Word", "banana")]
        )
        mode = "score" if label == "Play" else label.lower()
        await self.ask(by_command, label, "play", mode=mode)
        board = (await self.ask(by_command, label, "board")).response
        won = await self.guess(board, secret)
        assert "You win!" in text(won)
        self.assert_refused(await self.world.press(self.alice, "Share", won))
        again = (await self.world.press(self.alice, "Play again", won)).response
        assert "You gave up" in refusal(await self.world.press(self.alice, "Give up", again))

    async def daily(self, by_command):
        await self.world.wait(DAY)
        board = (await self.ask(by_command, "Daily", "daily")).response
        if self.random.random() < 0.5:
            assert "You win!" in text(await self.guess(board, "1234"))
        else:
            await self.guess(board, "5678")
            await self.world.wait(2 * DAY)

    async def puzzle(self, by_command):
        self.world.bot.runner.random = Random(0)
        board = (await self.ask(by_command, "Puzzle", "puzzle")).response
        solved = await self.guess(board, *fitting(board))
        following = (await self.world.press(self.alice, "Next", solved)).response
        self.world.bot.runner.random = self.world.codes
        [answer] = fitting(following)
        ended = await self.guess(following, answer[::-1])
        self.assert_refused(await self.world.press(self.alice, "Share", ended))

    async def duel(self, by_command):
        member = self.random.choice([self.world.bob, self.world.me])
        answer = await self.ask(by_command, "Duel", "challenge", member=member)
        self.assert_refused(await self.world.submit(self.alice, answer) if answer.modal else answer)

    async def race(self, by_command):
        self.assert_refused(await self.ask(by_command, "Race", "race"))

    async def team(self, by_command):
        if self.has_commands:
            self.assert_refused(await self.ask(True, "", "play", team=True))

    async def standings(self, by_command):
        assert refusal(await self.ask(by_command, "Standings", "leaderboard"))
        assert refusal(await self.ask(by_command, "Standings", "stats"))


@pytest.mark.parametrize("name", WAYS)
async def test_nothing_public_appears_in_a_closed_place(world, name):
    place, link = await WAYS[name](world)
    menu, random = await world.menu(place), Random(name)
    alice = Visitor(world, place, menu, link, random)
    kinds = alice.solo, alice.daily, alice.puzzle, alice.duel, alice.race, alice.team
    steps = [(kind, by_command) for kind in (*kinds, alice.standings) for by_command in (0, 1)]
    for kind, by_command in random.sample(steps, len(steps)):
        await kind(by_command)
        await world.tick()
        assert [each.id for each in world.messages(place)] == [menu.id], kind.__name__


@pytest.mark.parametrize("chosen", ["channel", "forum", "category"])
async def test_the_setting_covers_threads_and_a_categorys_channels(world, chosen):
    category = world.server.create_category("fun")
    inside = await channel(world, category=category)
    forum = world.server.create_forum_channel("forum")
    await world.env.settle()
    picked = {"channel": inside, "forum": forum, "category": category}[chosen]
    assert f"**Games channel:** {picked.mention}" in await settings(world, games_channel=picked)
    threads = [await world.thread(forum if chosen == "forum" else inside)]
    for place in threads + [inside] * (chosen != "forum"):
        for command in ("play", "challenge", "race", "leaderboard", "stats"):
            assert not (await world.slash(world.alice, command, channel=place)).response.ephemeral
    assert refusal(await world.slash(world.alice, "play"))


@pytest.mark.parametrize("whose", ["member", "bot"])
async def test_a_thread_goes_by_its_own_permission_and_not_by_its_channels(world, whose):
    who = world.alice if whose == "member" else world.bot.user
    for in_channel, in_threads in ((False, True), (True, False)):
        parent = await channel(
            world, who, send_messages=in_channel, send_messages_in_threads=in_threads
        )
        thread = await world.thread(parent)
        menu = await world.menu(thread)
        for label in ("Play", "Race"):
            answer = await world.press(world.alice, label, menu)
            assert answer.response.ephemeral != in_threads
        if whose == "bot":
            assert ("saved" in await settings(world, daily_channel=thread)) == in_threads
            assert in_threads or "I lack Send Messages in Threads" in refusal(answer)


async def test_games_in_play_stay_where_they_are_when_the_setting_changes(world):
    await world.slash(world.alice, "play")
    await world.slash(world.bob, "race")
    await settings(world, games_channel=await channel(world))
    private = (await world.slash(world.bob, "play")).response
    await world.press(world.alice, "Join")
    await world.press(world.bob, "Start")
    await world.fill(world.alice, "Guess", guess="5678")
    await world.slash(world.alice, "board")
    await world.fill(world.alice, "Guess", world.boards()[0], guess="1234")
    assert "You win!" in text(world.boards()[0])
    assert refusal(await world.press(world.alice, "Play again"))

    await settings(world, clear="games_channel")
    won = await world.fill(world.bob, "Guess", private, guess="1234")
    assert "You win!" in refusal(won)
    assert len(world.boards()) == 2


async def test_a_member_who_is_muted_in_mid_game_plays_on_in_private(world):
    menu = await world.menu()
    await world.press(world.alice, "Play", menu)
    await world.fill(world.alice, "Guess", guess="5678")
    await world.mute(world.alice)
    assert "`5678`" in refusal(await world.press(world.alice, "Play", menu))
    await world.tick()
    assert [each.id for each in world.messages()] == [menu.id]


async def test_the_settings_say_that_the_games_channel_is_deleted(world):
    doomed = await channel(world)
    await settings(world, games_channel=doomed)
    await world.delete(doomed)
    await world.restart()
    assert "deleted. Games are private" in await settings(world)
    await settings(world, games_channel=world.channel)
    await world.restart()
    assert "deleted" not in await settings(world)
    assert not (await world.slash(world.alice, "play")).response.ephemeral


async def test_a_games_channel_in_which_the_bot_may_not_post_is_refused(world):
    shut = await channel(world, world.bot.user, send_messages=False)
    assert "I lack Send Messages" in await settings(world, games_channel=shut)
    assert "everywhere" in await settings(world)


async def test_the_dailys_results_go_to_the_one_games_channel(world):
    other, _ = await outside_the_games_channel(world)
    won = await world.slash(world.alice, "daily", channel=other, guess="1234")
    assert f"results are in {world.channel.mention}" in refusal(won)
    await world.tick()
    assert "Alice" in world.notices[-1]
    assert not world.messages(other)


async def test_anothers_result_does_not_bring_along_that_of_a_member_who_may_not_write(world):
    place, _ = await where_the_member_may_not_write(world)
    menu = await world.menu(place)
    for player in (world.alice, world.bob):
        board = (await world.press(player, "Daily", menu)).response
        await world.fill(player, "Guess", board, guess="1234")
        await world.tick()
    listed = text(world.messages(place)[-1])
    assert "Bob" in listed
    assert "Alice" not in listed


@pytest.mark.parametrize("parent", ["channel", "forum"])
async def test_the_daily_channel_can_be_a_thread_or_a_forums_post(world, parent):
    forum = world.server.create_forum_channel("forum")
    thread = await world.thread(forum if parent == "forum" else world.channel)
    assert thread.mention in await settings(world, daily_channel=thread)
    await world.slash(world.alice, "daily", guess="1234")
    await world.wait(DAY)
    assert len(world.messages(thread)) == 2
    await world.delete(thread)
    assert "no midnight post" in await settings(world)


async def test_a_locked_thread_cannot_be_the_daily_channel(world):
    thread = await world.thread(world.channel)
    world.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    assert "Unlock it" in await settings(world, daily_channel=thread)


def picker(message):
    [found] = (c for c in components(message) if c["type"] == discord.ComponentType(8).value)
    return [int(each["id"]) for each in found.get("default_values", ())]


async def test_only_a_manager_picks_the_games_channel_on_the_welcome(world):
    welcome, games = await world.welcome(), await channel(world)
    refused = await world.alice.select(welcome, [games], custom_id="cb:where")
    assert "Manage Server" in text(refused.followups[0])
    assert world.messages()[0].edited_at  # which takes the pick off her list
    assert (picker(world.messages()[0]), text(world.messages()[0])) == ([], text(welcome))

    saved = await world.manager.select(welcome, [games], custom_id="cb:where")
    assert games.mention in text(saved.followups[0])
    await world.press(world.manager, "English")
    assert picker(world.messages()[0]) == [games.id]
    assert games.mention in refusal(await world.press(world.alice, "Race"))

    await world.manager.select(welcome, [], custom_id="cb:where")
    assert "everywhere" in await settings(world)


async def test_the_welcomes_solo_games_are_private_and_it_says_where_they_appear(world):
    welcome = await world.welcome()
    for label in ("Play", "Clues", "Pegs", "Word"):
        assert refusal(await world.press(world.member(label), label, welcome))
    assert len(world.messages()) == 1
    for posted in (welcome, await world.menu()):
        assert "bottom of the channel" in text(posted)


@pytest.mark.parametrize("how", ["Race", "Play", "board", "Show board", "games"])
async def test_bringing_back_a_public_board_counts_toward_the_limit_but_a_guess_does_not(
    world, how
):
    menu = await world.menu()
    if how == "Race":
        await world.slash(world.bob, "race")
    else:
        await world.slash(world.alice, "play", guesses=0)
        await world.wait(60)
    asked = (await world.slash(world.alice, "games" if how == "games" else "play")).response
    if how == "Race":
        await world.wait(60)

    async def bring_back():
        if how == "board":
            return await world.slash(world.alice, how)
        if how in buttons(menu):
            return await world.press(world.alice, how, menu)
        return await world.press(world.alice, "Show board", asked)

    for _ in range(10):
        assert not (await bring_back()).response.ephemeral
    assert "at most 10 boards a minute" in refusal(await bring_back())
    await world.slash(world.alice, "guess", text="5678")
    await world.tick()
    assert "`5678`" in world.board
