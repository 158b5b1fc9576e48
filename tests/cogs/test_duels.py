"""The duels and setting cogs."""

from unittest.mock import Mock

import discord
import pytest


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        (Mock(spec=discord.Member, id=1, display_name="Alice", bot=False), "yourself"),
        (Mock(spec=discord.Member, id=50, bot=True), "Other bots"),
        (Mock(spec=discord.User, id=51, bot=False), "not on this server"),
    ],
)
async def test_who_cannot_be_challenged(alice, member, cause):
    assert cause in (await alice.slash("challenge", member=member)).refusal


@pytest.mark.parametrize(
    ("channel", "missing", "named"),
    [
        (discord.TextChannel, "view_channel", "View Channel"),
        (discord.TextChannel, "send_messages", "Send Messages"),
        (discord.Thread, "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named(alice, bob, channel, missing, named):
    alice.channel = Mock(spec=channel)
    alice.app_permissions.update(**{missing: False})
    assert f"I lack {named}." in (await alice.slash("challenge", member=bob.member)).refusal


@pytest.mark.parametrize("label", ["Accept", "Decline"])
async def test_a_bystander_cannot_answer_a_challenge(alice, bob, manager, label):
    card = await alice.slash("challenge", member=bob.member)
    assert "somebody else's game" in (await manager.press(card, label)).refusal
    assert (await bob.press(card, label)).kind == "update"


@pytest.mark.parametrize(
    ("options", "fields"), [({}, 2), ({"guesses": 8}, 1), ({"game": "clues"}, 1)]
)
async def test_only_the_setter_gets_the_form(alice, bob, options, fields):
    board = await bob.press(await alice.slash("challenge", member=bob.member, **options), "Accept")
    theirs = await bob.press(board, "Set secret")
    assert theirs.modal if "game" in options else "sets a secret first" in theirs.refusal
    assert len((await alice.press(board, "Set secret")).modal.to_components()) == fields


async def test_resigning_a_duel_asks_first(alice, bob):
    await bob.press(await alice.slash("challenge", member=bob.member), "Accept")
    question = await bob.slash("resign")
    assert "no result" in question.refusal
    assert "Nothing has changed" in (await bob.press(question, "Cancel")).text
    assert "is choosing a codeword" in (await bob.slash("board")).text
