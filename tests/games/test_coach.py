"""Hints that give reasons, reviews that list what was left, and Explain for a lost game."""

import re

import discord
import pytest

from bot.ui.boards.code_target import legend
from bot.ui.pages import hints
from bot.ui.text.language import Language
from engine.solver.codes.hints import hint
from engine.targets.code import CodeRules
from tests.support.messages import assert_fits, buttons, text
from tests.support.world import refusal

ONE_LEFT = ("5678", "1290", "1243")
"""Against 1234, these leave no other code."""


async def play(world, *guesses, **options):
    await world.slash(world.alice, "play", **options)
    for guess in guesses:
        await world.slash(world.alice, "guess", text=guess)


def worded(secret, *guesses, mode="score", t=None):
    target = CodeRules(mode, len(secret)).target(secret, guesses).view()
    return hints.hint(t or Language(), 1, target, hint(target.rules, target.history))


async def test_hint_asks_once_before_it_costs_the_points(world):
    await play(world, "5678")
    question = await world.press(world.alice, "Hint")
    assert "earns no points" in refusal(question)
    assert "A hint was used" not in world.board

    shown = await world.press(world.alice, "Show hint", question.response)
    assert "360 codes" in refusal(shown)
    assert "A hint was used" in world.board
    assert "360 codes" in refusal(await world.press(world.alice, "Hint"))


async def test_a_hint_that_is_cancelled_or_comes_before_any_guess_costs_nothing(world):
    await play(world)
    assert "5,040 codes" in refusal(await world.press(world.alice, "Hint"))
    await world.slash(world.alice, "guess", text="5678")
    await world.press(world.alice, "Cancel", (await world.press(world.alice, "Hint")).response)
    await world.slash(world.alice, "guess", text="1234")
    assert "100 points" in world.board


@pytest.mark.parametrize("team", [False, True])
async def test_neither_the_command_nor_a_team_game_asks(world, team):
    await play(world, "5678", team=team)
    asked = world.press(world.bob, "Hint") if team else world.slash(world.alice, "hint")
    assert "360 codes" in refusal(await asked)
    assert "A hint was used" in world.board


async def test_a_hint_has_a_count_a_reasoned_fact_and_spoilers(world):
    await play(world, "5678", "1290")
    count, fact, suggestion = refusal(await world.slash(world.alice, "hint")).split("\n\n")

    assert count == "💡 12 codes are still possible."
    assert fact.splitlines() == [
        "**3 is in the code.**",
        "- `5678` scored 0.0, so 5, 6, 7 and 8 are out.",
        "- `1290` scored 2.0, so the code has 2 digits that are not in `1290`. "
        "Those can only be 3 and 4. So 3 and 4 are in.",
    ]
    assert re.match(
        r"Try \|\|`\d{4}`\|\| \(tap to see\)\n-# Whatever answer it gets, at most \d", suggestion
    )


async def test_a_hints_steps_outlive_a_restart_and_say_when_the_game_has_moved_on(world):
    await play(world, *ONE_LEFT)
    first = await world.slash(world.alice, "hint")
    opening = refusal(first)
    await world.restart()

    second = await world.press(world.alice, "Next step", first.response)
    assert "Known so far" in refusal(second)
    back = await world.press(world.alice, "Previous", second.response)
    assert refusal(back) == opening
    other = await world.slash(world.alice, "hint")

    await world.slash(world.alice, "guess", text="4321")
    stale = await world.press(world.alice, "Next step", back.response)
    assert "moved on" in refusal(stale)
    assert "Only 1 code" in refusal(await world.press(world.alice, "Hint", stale.response))
    await world.slash(world.alice, "guess", text="1234")
    assert "is over" in refusal(await world.press(world.alice, "Next step", other.response))


def test_games_with_the_same_answers_get_the_same_hint():
    guesses = "5678", "1290"
    one, another = (worded(secret, *guesses) for secret in ("1234", "3490"))
    assert (one.content, buttons(one)) == (another.content, buttons(another))


def test_no_code_that_could_be_the_secret_is_outside_a_spoiler():
    shown = worded("1234", "5678", "1290", "1394").content
    assert "`1234`" in shown
    assert "1234" not in re.sub(r"\|\|.*?\|\|", "", shown)


@pytest.mark.parametrize(
    ("mode", "guesses", "said"),
    [
        ("score", ["0156"], "`0156` has 1 of the code's digits, so 3 more are among 2, 3, 4, 7,"),
        ("score", ["0123"], "`0123` has 3 of the code's digits, so 1 more is among 4 to 9."),
        ("score", ["6789"], "`6789` has none of the code's digits, so all are among 0 to 5."),
        ("clues", ["0123"], "`0123` has 3 of the code's digits, so 1 more is among 4 to 9."),
        ("pegs", ["1122"], "`1122` matches 2 of the code's 4 pegs."),
        (
            "clues",
            ["1243"],
            "**3 is in position 3.**\nThat is so in the only code that still fits.",
        ),
    ],
)
def test_without_reasoning_a_hint_says_what_is_counted_or_in_common(mode, guesses, said):
    assert said in worded("1234", *guesses, mode=mode).content


def test_reasoning_that_would_not_fit_a_message_is_left_out():
    wordy = Language(translations={"`{code}` scored {score}, so {digits} are out.": ("x" * 1900,)})
    post = worded("1234", "5678", "1290", t=wordy)
    assert_fits(post)
    assert "**3 is in the code.**\nThat is so in all 12 codes" in post.content


async def test_a_review_lists_what_was_left_and_gives_both_worst_cases(world):
    await play(world, "5678", "1290", "1394", "1234")
    review = refusal(await world.press(world.alice, "Review"))
    assert "360 possible codes → 12\n" in review
    assert re.search(r"12 possible codes → \d\nStill possible: .*`1234`", review)
    assert review.count("At worst, yours leaves") == review.count("I would have tried") > 0


async def test_a_suggested_guess_is_marked_and_counts_toward_no_skill(world):
    await play(world)
    await world.press(world.alice, "Hint")
    await world.restart()
    await world.slash(world.alice, "guess", text="0123")
    await world.slash(world.alice, "guess", text="1234")
    review = refusal(await world.press(world.alice, "Review"))
    overall, own = re.findall(r"Skill (\d+)", review)
    assert overall == own != "99"
    assert review.count("Suggested by a hint") == 1


async def test_a_game_played_wholly_from_hints_has_no_skill(world):
    await play(world, mode="word")
    while "Review" not in buttons(world.boards()[-1]):
        [guess] = re.findall(r"Try \|\|`(\w+)`", refusal(await world.slash(world.alice, "hint")))
        await world.slash(world.alice, "guess", text=guess)
    review = refusal(await world.press(world.alice, "Review"))
    assert not re.search(r"Skill \d", review)
    assert "Every guess came from a hint" in review


async def read_to_the_end(world, page):
    while not buttons(page.response)["Next"]["disabled"]:
        await world.restart()
        page = await world.press(world.alice, "Next", page.response)
    return refusal(page)


async def test_a_lost_game_with_one_code_left_is_explained(world):
    await world.slash(world.alice, "play", guesses=3)
    for guess in ONE_LEFT:
        await world.slash(world.alice, "guess", text=guess)
    review = await world.press(world.alice, "Review")
    page = await world.press(world.alice, "Explain", review.response)
    assert "The code is `1234`." in await read_to_the_end(world, page)


@pytest.mark.parametrize(
    ("mode", "guesses"),
    [("score", ONE_LEFT[:2]), ("score", (*ONE_LEFT, "1234")), ("clues", ONE_LEFT)],
)
async def test_no_other_game_has_explain(world, mode, guesses):
    await world.slash(world.alice, "play", mode=mode, guesses=len(guesses))
    for guess in guesses:
        await world.slash(world.alice, "guess", text=guess)
    assert "Explain" not in buttons((await world.press(world.alice, "Review")).response)


async def test_a_daily_is_explained_to_its_player_alone_and_only_once_it_is_over(world):
    async def forged(who):
        """Press an Explain that is not on a message of theirs."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Why", custom_id="cb:why:1:0"))
        view.stop()
        await world.bot.get_channel(world.channel.id).send("Old", view=view)
        return refusal(await world.press(who, "Why"))

    for guess in (*ONE_LEFT, "4321", "4312", "3412"):
        await world.slash(world.alice, "daily", guess=guess)
    assert "finished game" in await forged(world.alice)
    lost = await world.slash(world.alice, "daily", guess="3421")
    assert "somebody else's game" in await forged(world.bob)

    review = await world.press(world.alice, "Review", lost.response)
    page = await world.press(world.alice, "Explain", review.response)
    assert "The code is `1234`." in await read_to_the_end(world, page)
    assert not any("1234" in text(each) for each in world.channel.history(viewer=world.bob))


@pytest.mark.parametrize(
    ("guess", "said"),
    [
        ("5678", "0.0 means that nothing in that guess is in the code."),
        ("1278", "2.0 means 2 in the right place, and no other match."),
        ("5178", "0.1 means 1 match, but in the wrong place."),
        ("2178", "0.2 means 2 matches, but none in the right place."),
    ],
)
def test_a_legend_never_counts_to_zero(guess, said):
    assert legend(Language(), CodeRules().target("1234", (guess,)).view()) == said


async def test_the_board_of_a_game_lost_with_one_code_left_has_explain(world):
    await play(world, *ONE_LEFT)
    assert "Explain" not in buttons(world.boards()[-1])
    await world.press(world.alice, "Give up", (await world.slash(world.alice, "resign")).response)
    assert "somebody else's game" in refusal(await world.press(world.bob, "Explain"))
    assert "Step 1" in refusal(await world.press(world.alice, "Explain"))


async def test_a_hint_never_counts_zero_more_among_nothing(world):
    await world.slash(world.alice, "play", mode="clues")
    for guess in ("5678", "9021", "2143"):
        await world.slash(world.alice, "guess", text=guess)
    assert "Only their order is left" in refusal(await world.slash(world.alice, "hint"))
