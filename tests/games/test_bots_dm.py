"""In a DM with the bot: duels against it, and guesses that are just typed."""

import re
from random import Random

from tests.support.messages import buttons, text
from tests.support.world import refusal


def boards(world):
    return [
        text(m) for m in world.dms(world.alice) if m.flags.components_v2 and not m.flags.ephemeral
    ]


async def say(world, content):
    message = await world.alice.send_dm(content)
    await world.tick()
    return message


async def test_a_whole_duel_against_the_computer_by_typing(world):
    assert "two of us" in refusal(await world.alice.user.slash("challenge", member=world.bob))
    await world.alice.user.slash("challenge", rounds=1, guesses=12)
    await say(world, "5678")
    assert "Alice · 12 guesses left" in boards(world)[-1]
    await say(world, "1 2 4 3")
    await say(world, "1234")
    [final] = boards(world)
    assert "Alice broke the code `1234` in 2 guesses" in final
    assert "Codebreaker broke the code `5678`" in final


async def test_a_typed_guess_is_played_once_and_a_slip_costs_nothing(world):
    await world.alice.user.slash("play")
    assert "wrong length" in (await world.dm(world.alice, "123")).content
    assert "only digits" in (await world.dm(world.alice, "hello there")).content
    played = await say(world, "5678")
    world.env.backend.edit_message(played.channel.id, played.id, {"content": "5679"})
    await world.env.settle()
    assert "edit is no guess" in world.dms(world.alice)[-1].content
    [board] = boards(world)
    assert "5 guesses left" in board


async def test_a_typed_answer_to_a_puzzle_brings_its_board(world):
    world.bot.runner.random = Random(0)
    shown = text((await world.alice.user.slash("puzzle")).response)
    answer = await world.dm(world.alice, re.search(r"`(\d+)`", shown)[1])
    assert "Explain" in buttons(answer)


async def test_games_there_lists_the_open_games_of_every_server(world):
    await world.duel()
    await world.alice.user.slash("play")
    listed = refusal(await world.alice.user.slash("games"))
    assert f"/{world.server.id}/{world.channel.id}/" in listed
    assert "/channels/@me/" in listed
