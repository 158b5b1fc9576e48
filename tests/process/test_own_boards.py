"""A racer's own board follows the race, on the real process, when its edits are slow or fail."""

import asyncio

from tests.standin.players import Player
from tests.standin.process import until
from tests.support.messages import buttons, text


async def race(bot, racers=2):
    """The card of a race that has begun, its racers, and each one's own board as it now is."""
    players = [Player(bot.discord, number + 1) for number in range(racers)]
    card = await players[0].slash("race", rounds=2)
    bot.sql("UPDATE puzzles SET secret = '1234'")
    for player in players[1:]:
        await player.press(card, "Join")
    card = await players[0].press(card, "Start")
    await until(lambda: players[0].last.follow_ups)
    for player in players[1:]:
        await player.press(card, "Play")
    await bot.outbox_empty()
    own = [*players[0].last.follow_ups, *(player.last.original for player in players[1:])]
    return card, players, own


async def let_the_last_call_end(bot):
    for _ in range(4):  # 64 seconds
        await bot.tick()


def edits_by(bot, player):
    """A pattern for the edits that are made through a player's last interaction."""
    [token] = (token for token, each in bot.discord.exchanges.items() if each is player.last)
    return f"PATCH .*{token}"


async def test_it_shows_the_last_call_the_pause_and_the_next_round(running):
    _, (alice, _), (alices, bobs) = await race(running)
    await alice.fill(alices, "Guess", "1234")
    await until(lambda: "Last call" in text(bobs))
    assert "1 player is still racing" in text(alices)
    await let_the_last_call_end(running)
    await until(lambda: all("The next round opens" in text(each) for each in (alices, bobs)))
    await running.tick()
    await until(lambda: all("Round 2 of 2" in text(each) for each in (alices, bobs)))
    assert "Guess" in buttons(alices)


async def test_an_edit_that_lands_after_the_racers_own_guess_is_put_right(running, hold):
    _, (alice, bob), (alices, bobs) = await race(running)
    shown = []
    running.discord.on_change = lambda message: message is bobs and shown.append(text(bobs))
    is_held, let_go = hold(edits_by(running, bob))
    await alice.fill(alices, "Guess", "1234")
    await until(is_held)
    await bob.fill(bobs, "Guess", "5678")
    let_go()
    await running.outbox_empty()
    assert [("`5678`" in each, "Last call" in each) for each in shown] == [
        (True, False),
        (False, True),
        (True, False),
    ]


async def test_an_edit_that_fails_is_made_again_and_holds_up_no_other_board(running):
    _, (alice, bob, _), (alices, bobs, carols) = await race(running, 3)
    fault = running.discord.fail(edits_by(running, bob), "reset")
    await alice.fill(alices, "Guess", "1234")
    await until(lambda: "Last call" in text(carols))
    await until(lambda: running.sql("SELECT 1 FROM outbox WHERE attempts"))
    assert "Last call" not in text(bobs)
    fault.end()
    await running.tick()
    await until(lambda: "Last call" in text(bobs))


async def test_a_dismissed_board_is_not_tried_again(running):
    card, (alice, bob), (alices, bobs) = await race(running)
    running.discord.delete(bobs)
    await alice.fill(alices, "Guess", "1234")
    await running.outbox_empty()
    await let_the_last_call_end(running)
    await running.tick()
    await until(lambda: "Round 2 of 2" in text(alices))
    assert bob.last.calls == 2  # its answer, and one edit
    assert "Round 2 of 2" in text(await bob.press(card, "Play"))


async def test_a_board_that_was_on_its_way_at_the_last_call_shows_it(running, hold):
    card, (alice, bob), (alices, _) = await race(running)
    is_held, let_go = hold("POST .*/callback")
    opening = asyncio.create_task(bob.press(card, "Play"))
    await until(is_held)
    await alice.fill(alices, "Guess", "1234")
    await until(lambda: "Last call" in text(running.discord.messages[int(card["id"])]))
    let_go()
    await opening
    await running.outbox_empty()
    await until(lambda: "Last call" in text(bob.last.original), 5)


async def test_a_change_is_shown_although_the_tap_that_it_crossed_got_no_answer(running, hold):
    card, (alice, bob), (alices, bobs) = await race(running)
    await alice.fill(alices, "Guess", "1234")
    await running.outbox_empty()
    is_held, let_go = hold("POST .*/callback")
    tapping = asyncio.create_task(alice.press(alices, "Next round"))
    await until(is_held)
    await bob.fill(bobs, "Guess", "1234")
    await until(lambda: "next round opens" in text(running.discord.messages[int(card["id"])]))
    running.discord.fail("callback", 404, 10062, times=1)
    let_go()
    await until(lambda: "The next round opens" in text(alices), 5)
    tapping.cancel()


async def test_of_a_racers_many_boards_only_the_last_used_are_kept_current(running):
    card, (alice, bob), (alices, first) = await race(running)
    for _ in range(5):
        await bob.press(card, "Play")
    await bob.fill(first, "Guess", "5678")
    await alice.fill(alices, "Guess", "1234")
    await bob.fill(first, "Guess", "1234")
    await running.outbox_empty()
    boards = [each.original for each in bob.exchanges[1:7]]
    assert [n for n, each in enumerate(boards) if "next round opens" in text(each)] == [0, 4, 5]
