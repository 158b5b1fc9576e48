"""A duel of codes, in which both players set and guess at the same time."""

import json

import pytest

from bot.play import moves
from bot.play.people import privacy
from bot.play.runner import Actor
from bot.ui import ids
from engine import Refusal
from tests.support.messages import buttons, text
from tests.support.world import refusal

MINUTE, HOUR = 60, 3600
ALICES, BOBS = "1234", "5678"
MISSES = ["0123", "0124", "0125", "0126", "0127", "0128"]


async def opened(world, **options):
    """Begin a round in which Bob breaks 1234, and Alice, who set first, breaks 5678."""
    await world.duel(game="score", **options)
    await set_codes(world)


async def set_codes(world):
    await world.dm(world.alice, ALICES)
    await world.dm(world.bob, BOBS)
    await world.tick()


async def guess(world, who, *codes):
    for code in codes:
        await world.fill(who, "Guess", guess=code)
    await world.tick()


def side(world, name):
    return world.board.split(f"### {name}")[-1].split("### ")[0]


async def test_both_set_and_guess_at_once_on_one_board_with_three_pings(world):
    await world.duel(game="score")
    assert all("Type your secret code" in text(world.dms(p)[-1]) for p in (world.alice, world.bob))
    await world.dm(world.bob, BOBS)
    assert "**Alice** is choosing a code.\n✅ **Bob** has set a code." in world.board
    assert "Wait for your opponent" in refusal(await world.slash(world.bob, "guess", text="0123"))
    assert "Start guessing" in text(await world.dm(world.alice, ALICES))
    await world.tick()
    assert world.notices == [f"<@{world.bob.id}>, both codes are set. Break your opponent's!"]

    await guess(world, world.alice, "5687")
    await world.slash(world.bob, "guess", text="0129")
    assert "5 guesses left\n1\\. `5687` **2.2**" in side(world, "Alice")
    assert "5 guesses left\n1\\. `0129` **0.2**" in side(world, "Bob")
    form = (await world.press(world.alice, "Guess")).modal
    assert ("5687" in str(form), "0129" in str(form)) == (True, False)

    await guess(world, world.alice, BOBS)
    assert "broke the code `5678` in 2 guesses" in side(world, "Alice")
    assert ALICES not in world.board
    assert "Alice can't be caught now. Bob can play on" in world.board
    assert "You have finished" in refusal(await world.press(world.alice, "Guess"))
    await guess(world, world.bob, "0128", ALICES)
    assert "Alice wins!" in world.board
    assert len(world.messages()) == 2
    assert world.notices[0].startswith(f"<@{world.alice.id}> ")
    sent = [call.json for call in world.env.http_requests if call.method == "POST" and call.json]
    assert sum(bool(each.get("allowed_mentions", {}).get("users")) for each in sent) == 3
    assert "1\\. `0129` " in refusal(await world.press(world.bob, "Review"))
    assert "1\\. `5687` " in refusal(await world.press(world.alice, "Review"))


@pytest.mark.parametrize(
    ("pace", "verdict"), [("live", "but Bob was quicker"), ("slow", "It's a draw!")]
)
async def test_equal_guesses_go_to_the_quicker_player_only_when_live(world, pace, verdict):
    await opened(world, pace=pace)
    await guess(world, world.alice, "0123")
    await guess(world, world.bob, "0123", ALICES)
    await world.restart()
    await guess(world, world.alice, BOBS)
    assert verdict in world.board


async def test_the_board_says_what_the_last_player_needs(world):
    await opened(world)
    assert "Fewer guesses win. If they are equal, the quicker player wins." in world.board
    await guess(world, world.bob, *MISSES[:3], ALICES)
    assert "Alice wins by breaking the code within **3 more guesses**." in world.board
    await guess(world, world.alice, *MISSES[:2])
    assert "Alice wins by breaking the code with the **next guess**." in world.board


async def test_a_code_can_be_replaced_until_the_first_guess_at_it(world):
    await opened(world)
    form = await world.press(world.bob, "Guess")
    changes = [
        await who.user.click(world.dms(who)[-1], label="Set secret")
        for who in (world.alice, world.bob)
    ]
    await guess(world, world.alice, "0123")
    await world.alice.user.submit_modal(changes[0], {"secret": "9876"})
    late = await world.bob.user.submit_modal(changes[1], {"secret": "0123"})
    assert "guessing has begun" in refusal(late)
    await world.submit(world.bob, form, guess="9876")
    assert "broke the code `9876`" in side(world, "Bob")
    assert "`0123` **0.0**" in side(world, "Alice")


async def test_a_guess_typed_in_the_dm_replaces_no_code_and_is_sent_to_the_board(world):
    await opened(world)
    question = text(await world.dm(world.bob, "0123"))
    assert "Do that on the duel's board" in question
    assert "Replace your secret `5678` with `0123`?" in question


async def test_each_player_can_edit_the_dm_that_gave_their_code(world):
    await world.duel(game="score")
    sent = await world.alice.send_dm(ALICES)
    await world.dm(world.bob, BOBS)
    assert "`9876`" in text(await world.edit(sent, "9876"))
    await guess(world, world.bob, "9876")
    assert "broke the code" in side(world, "Bob")


async def test_each_round_asks_both_again_and_refuses_a_form_of_the_last(world):
    await opened(world, rounds=2)
    old = ids.parse((await world.press(world.bob, "Guess")).modal["custom_id"])
    await guess(world, world.bob, ALICES)
    await guess(world, world.alice, "0123", BOBS)
    assert "Alice **140** · Bob **150**" in world.board
    assert "`0123` **0.0**" in side(world, "Alice")
    assert all("round 2" in text(world.dms(each)[-1]) for each in (world.alice, world.bob))
    await set_codes(world)
    bob = Actor(world.bob.id, "Bob", world.server.id, world.channel.id)
    with pytest.raises(Refusal, match="earlier turn"):
        await world.bot.runner.write(moves.guess, bob, old.game_id, "0123", old.target_key)


async def test_25_rounds_of_nine_digits_and_a_hundred_guesses_a_side(world):
    await world.duel(game="clues", rounds=25, digits=9, guesses=100)
    code = "012345678"
    for number in range(25):
        for who in (world.alice, world.bob):
            await world.fill(who, "Set secret", secret=code)
        for who in (world.alice, world.bob):
            for miss in range(99 * (number == 24)):
                rest = [digit for digit in "0123456789" if digit not in f"{miss:02}"]
                typed = "".join(dict.fromkeys(f"{miss:02}")) + "".join(reversed(rest))
                await world.slash(who, "guess", text=typed[:9])
            await world.slash(who, "guess", text=code)
    assert "Alice was quicker" in world.board
    assert "All turns" in buttons(world.boards()[-1])
    assert "### Bob\n1\\. " in refusal(await world.press(world.manager, "All guesses"))


async def test_whoever_is_out_of_time_after_the_other_has_finished_forfeits(world):
    await opened(world)
    await world.wait(14 * MINUTE)
    await guess(world, world.alice, *MISSES)
    await world.wait(14 * MINUTE)
    assert "Game over" not in world.board
    await world.wait(MINUTE)
    assert "Bob ran out of time. **Alice wins by forfeit!**" in world.board


async def test_if_both_are_out_of_time_there_is_no_result(world):
    await opened(world)
    await guess(world, world.alice, "0123")
    await world.wait(15 * MINUTE)
    assert "You both ran out of time" in world.board
    assert await world.store.read(lambda db: db.execute("SELECT * FROM totals").fetchall()) == []


async def test_whoever_sets_no_code_in_a_later_round_forfeits(world):
    await opened(world, rounds=2)
    await guess(world, world.bob, ALICES)
    await guess(world, world.alice, BOBS)
    await world.dm(world.bob, BOBS)
    await world.wait(15 * MINUTE)
    assert "Alice ran out of time. **Bob wins by forfeit!**" in world.board


@pytest.mark.parametrize(("pace", "hours"), [("slow", 24), ("days", 72)])
@pytest.mark.parametrize("alice_has_finished", [False, True])
async def test_a_reminder_goes_to_all_who_are_awaited(world, pace, hours, alice_has_finished):
    await opened(world, pace=pace)
    await guess(world, world.alice, BOBS if alice_has_finished else "0123")
    await world.wait(0.91 * hours * HOUR)
    [reminder] = world.notices
    assert "Your time runs out" in reminder
    assert f"<@{world.bob.id}>" in reminder
    assert (f"<@{world.alice.id}>" in reminder) != alice_has_finished


async def test_an_outage_costs_neither_player_any_time(world):
    await opened(world)
    await guess(world, world.alice, BOBS)
    await world.restart(after=2 * HOUR)
    await world.wait(14 * MINUTE)
    await guess(world, world.bob, "0123", ALICES)
    assert "Alice wins!" in world.board


@pytest.mark.parametrize(
    ("leaving", "verdict"),
    [
        ("gives up", "Alice wins by forfeit"),
        ("deletes", "Alice wins by forfeit"),
        ("is banned", "called off"),
    ],
)
async def test_leaving_after_the_other_has_finished(world, leaving, verdict):
    await opened(world)
    await guess(world, world.alice, BOBS)
    if leaving == "gives up":
        await world.press(world.bob, "Give up", (await world.press(world.bob, "Give up")).response)
    elif leaving == "deletes":
        await world.bot.runner.write(privacy.delete, world.bob.id)
    else:
        await world.slash(world.manager, "moderate ban", member=world.bob)
    await world.tick()
    assert verdict in world.board
    assert ALICES not in world.board  # nobody has guessed at it


async def test_notes_and_the_export_are_each_players_own(world):
    await opened(world)
    await world.fill(world.alice, "Guess", guess="0123", notes="hers")
    await world.fill(world.bob, "Guess", guess="0129", notes="his")
    assert "hers" in str((await world.press(world.alice, "Guess")).modal)
    assert "hers" not in str((await world.press(world.bob, "Guess")).modal)
    [game] = (await world.bot.runner.read(privacy.export, world.bob.id))["games"]
    assert {turn["role"]: turn["guesses"] for turn in game["turns"]} == {
        "breaker": ["0129"],
        "setter": ["0123"],
    }
    assert ALICES not in json.dumps(game["turns"])


async def test_the_computer_shows_a_guess_for_each_of_the_players_and_then_the_rest(world):
    await world.slash(world.alice, "challenge", member=world.me, level="easy", guesses=30)
    await world.dm(world.alice, "9051")
    await world.tick()
    for number, code in enumerate(MISSES[:2]):
        assert side(world, "Codebreaker").count("\\. `") == number
        [game] = (await world.bot.runner.read(privacy.export, world.alice.id))["games"]
        assert [len(turn["guesses"]) for turn in game["turns"]] == [number] * 2
        await guess(world, world.alice, code)
    await guess(world, world.alice, "1234")
    assert side(world, "Codebreaker").count("\\. `") > 3
    assert world.notices == []


async def test_a_duel_by_turns_has_its_rematch_at_once(world):
    await world.duel(game="score", by_turns=True)
    for setter, breaker in [(world.alice, world.bob), (world.bob, world.alice)]:
        await world.dm(setter, ALICES)
        assert "is breaking" in world.board
        await guess(world, breaker, ALICES)
    assert "It's a draw!" in world.board
    await world.press(world.alice, "Rematch")
    assert "both at once" in world.board


async def test_games_lists_both_sides_and_who_is_awaited(world):
    await opened(world)
    await guess(world, world.alice, "0123", BOBS)
    assert "Waiting for Bob · 2 guesses · Bob: 0 guesses" in refusal(
        await world.slash(world.alice, "games")
    )
    assert "**Your turn** · 0 guesses · Alice: 2" in refusal(await world.slash(world.bob, "games"))


async def test_a_reminders_deadline_stays_true_after_a_move(world):
    await opened(world, pace="slow")
    await world.wait(22 * HOUR)
    await guess(world, world.alice, BOBS)
    assert world.notices == []
    await world.wait(22 * HOUR)
    [reminder] = world.notices
    assert world.board.split("Deadline: ")[1] in reminder


async def test_a_player_who_can_still_draw_is_told_so(world):
    await opened(world, pace="slow")
    await guess(world, world.alice, "0123", BOBS)
    await guess(world, world.bob, "0123")
    before = world.board
    await guess(world, world.bob, ALICES)
    assert "It's a draw!" in world.board
    assert "draw" in before


async def test_a_player_who_has_won_already_is_not_told_to_break_the_code_to_win(world):
    await opened(world, rounds=2)
    await guess(world, world.bob, ALICES)
    await guess(world, world.alice, *MISSES)
    await set_codes(world)
    await guess(world, world.alice, *MISSES)
    assert "Bob is ahead" in world.board


async def test_a_forfeited_rounds_only_turn_is_listed_under_its_own_round(world):
    await opened(world, rounds=2)
    await guess(world, world.bob, ALICES)
    await guess(world, world.alice, BOBS)
    await set_codes(world)
    await guess(world, world.alice, *MISSES)
    await world.wait(16 * 60)
    assert "**Round 2**" in world.board


async def test_giving_up_against_the_computer_before_any_guess_shows_calls_it_off(world):
    await world.slash(world.alice, "challenge", member=world.me)
    await world.dm(world.alice, "9051")
    await world.tick()
    await world.press(world.alice, "Give up", (await world.press(world.alice, "Give up")).response)
    await world.tick()
    assert "called off" in world.board
