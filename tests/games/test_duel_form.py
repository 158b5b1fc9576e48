"""The Duel form, sent by an app that leaves out whatever was not touched."""

import discord
import pytest
import simcord

from bot.play.runner import Person
from bot.store.destination import Destination
from bot.ui import ids
from bot.ui.pages.duel_form import duel_form
from bot.ui.text import labels
from bot.ui.text.catalogues import language
from engine.games.duel_terms import Proposal, Stakes
from engine.targets.modes import GameDefaults
from tests.support.fakes import Clock
from tests.support.mocks import CHANNEL, SERVER, Caller, offline_bot
from tests.support.world import refusal


def fields(components):
    return {part["component"]["custom_id"]: part["component"] for part in components}


async def challenge(world, member):
    return await world.alice.context_menu(world.channel, "Challenge", member)


async def test_an_opponent_whom_the_app_drops_is_still_the_one_challenged(world):
    form = await challenge(world, world.bob)
    assert fields(form.modal["components"])["opponent"]["placeholder"] == "Bob"
    await world.submit(world.alice, form, opponent=[])
    assert "Alice challenges Bob" in world.board


async def test_a_dropped_opponent_may_be_the_computer(world):
    me = world.members[world.me.id] = simcord.MemberActor(world.env, world.server, world.me)
    await world.submit(world.alice, await challenge(world, me), opponent=[])
    assert "choosing a codeword for Codebreaker" in world.board


async def test_another_opponent_can_be_picked(world):
    carol = world.member("Carol")
    await world.submit(world.alice, await challenge(world, world.bob), opponent=[carol])
    assert "Alice challenges Carol" in world.board


async def test_a_dropped_opponent_who_has_left_is_refused(world):
    form = await challenge(world, world.bob)
    world.server.remove_member(world.bob)
    assert "not on this server" in refusal(await world.submit(world.alice, form, opponent=[]))


async def send_nulls(caller, form):
    parts = [
        {"component": {"custom_id": name, "values": None}} for name in fields(form.to_components())
    ]
    data = {"custom_id": form.custom_id, "components": parts}
    interaction = caller._interaction(type=discord.InteractionType.modal_submit, data=data)
    await caller.bot.on_interaction(interaction)
    return interaction.response


@pytest.mark.parametrize("game", labels.DUEL_GAMES)
async def test_a_null_game_is_the_one_that_the_form_showed(store, game):
    async with offline_bot(store, Clock()) as bot:
        alice, bob = Caller(bot, 1, "Alice"), Caller(bot, 2, "Bob")
        form = (await alice.send_id(str(ids.OpenDuelForm(game)))).modal
        by_form, by_command = await send_nulls(alice, form), await bob.slash("challenge", game=game)
    assert by_form.text.replace("Alice", "Bob") == by_command.text


async def test_a_dropped_opponent_is_looked_up_where_the_bot_is_absent(store):
    async with offline_bot(store, Clock()) as bot:
        alice = Caller(bot, 1, "Alice").enter_friends_dm()
        bot.http.request.return_value = {
            "id": "2",
            "username": "Bob",
            "discriminator": "0",
            "avatar": None,
        }
        where = alice.reply().actor.destination
        form = duel_form(language("en"), where, free_words=True, opponent=Person(2, "Bob"))
        assert "Alice challenges Bob" in (await send_nulls(alice, form)).text


@pytest.mark.parametrize("is_absent", [False, True])
def test_the_list_says_which_games_are_rated_where_any_are(is_absent):
    form = duel_form(language("en"), Destination(SERVER, CHANNEL, is_absent), free_words=True)
    for option in fields(form.to_components())["game"]["options"]:
        terms = Proposal(labels.MODE_NAMED[option["value"]]).terms(
            GameDefaults(), against_computer=False
        )
        word = "Rated" if terms.stakes(counts=True) is Stakes.RATED else "Unrated"
        assert option["description"].startswith(word) != is_absent
