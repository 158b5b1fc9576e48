"""Standings that members can see: pickers, the month's place, and the recipes for managers."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from bot.play.games import daily, races
from bot.play.games.daily_posts import Midnight
from bot.play.people import moderation
from bot.store import dailies
from bot.store.dailies import Finisher
from bot.store.leaderboards import Standing
from bot.ui.pages.daily import midnight_post
from bot.ui.text.catalogues import language
from engine import Refusal
from engine.records.standings import Leaderboard, Total
from tests.games.test_puzzles import solve, start
from tests.support.messages import assert_fits, buttons, components, text
from tests.support.table import ALICE, BOB, MANAGER, SERVER
from tests.support.world import refusal

HOUR, DAY = 3600, 86400
MISSES = ["5678", "5679", "5670", "5687", "5697", "5607", "5680"]


async def play_daily(world, who, *guesses):
    for guess in guesses:
        end = await world.slash(who, "daily", guess=guess)
    return end.response


async def leaderboard(world, who=None, **options):
    return (await world.slash(who or world.alice, "leaderboard", **options)).response


async def test_a_bare_leaderboard_opens_on_the_first_board_with_anybody_on_it(world):
    await play_daily(world, world.bob, "1234")
    assert "Bob · 1 solved" in text(await leaderboard(world))


async def test_the_pickers_keep_the_scope_work_after_a_restart_and_cost_one_call(world):
    elsewhere = world.server.create_text_channel("elsewhere")
    await world.slash(world.bob, "play", channel=elsewhere)
    await world.slash(world.bob, "guess", text="1234", channel=elsewhere)
    board = await leaderboard(world, board="duels", scope="channel")
    await world.restart()
    for label in ("Solo", "This week"):
        calls = len(world.env.http_requests)
        picked = (await world.pick(world.alice, label, world.boards()[-1])).response
        assert (picked.id, len(world.env.http_requests)) == (board.id, calls + 1)
    assert "This week · this channel" in world.board
    assert "Bob" not in world.board


async def test_somebody_else_who_picks_gets_a_private_copy(world):
    board = await leaderboard(world)
    before = list(components(world.boards()[-1]))
    [own] = (await world.pick(world.bob, "Last month", board)).followups
    assert own.ephemeral
    assert "Last month · whole server" in text(own)
    assert world.boards()[-1].edited_at  # which takes the pick off his list
    assert (await world.pick(world.bob, "This week", own)).response.id == own.id
    assert list(components(world.boards()[-1])) == before


async def test_a_finished_daily_gives_the_months_place_and_opens_its_standings(world):
    await play_daily(world, world.alice, "1234")
    end = await play_daily(world, world.bob, "5678", "1234")
    assert "This month you are **#2**" in text(end)
    for message in (end, world.messages()[-1]):
        standings = refusal(await world.press(world.bob, "Standings", message))
        assert "This month" in standings
        assert "**#1** Alice · 1 solved" in standings


async def test_a_lost_daily_names_the_streak_that_it_ended(world):
    for _ in range(2):
        await play_daily(world, world.alice, "1234")
        await world.wait(DAY)
    end = text(await play_daily(world, world.alice, *MISSES))
    assert "Your streak of 2 days has ended" in end
    assert "Streak: 0" not in end


async def test_idle_days_bring_only_an_invitation(world):
    await world.slash(world.manager, "manage settings", daily_channel=world.channel)
    for _ in range(5):
        await world.wait(DAY)
    assert [len(post.splitlines()) for post in world.notices] == [1] * 5


async def test_a_daily_cannot_be_given_up_and_the_refusal_leads_to_it(world):
    await play_daily(world, world.alice, "5678")
    answer = await world.slash(world.alice, "resign")
    assert "can't be given up" in refusal(answer)
    assert "`5678`" in refusal(await world.press(world.alice, "Daily", answer.response))


async def test_a_period_counts_the_puzzles_solved_in_it_and_since_a_reset(world):
    world.bot.runner.random = Random(0)
    await world.wait(29 * DAY)
    board = await solve(world, await start(world), 3)
    await world.wait(3 * DAY)
    board = await solve(world, await start(world), 1)
    for period, solved in (("month", 1), ("last-month", 3), ("all", 4)):
        shown = text(await leaderboard(world, board="puzzles", period=period))
        assert f"Alice · {solved} puzzle" in shown

    question = await world.slash(world.manager, "manage reset")
    await world.press(world.manager, "Reset", question.response)
    assert "Puzzle 6" in text(await solve(world, board, 1))
    assert "Alice · 1 puzzle" in text(await leaderboard(world, board="puzzles"))


async def test_ending_the_games_of_somebody_who_only_guesses_in_a_team_names_the_ban(world):
    await world.slash(world.alice, "play", team=True)
    await world.slash(world.bob, "guess", text="5678")
    answer = refusal(await world.slash(world.manager, "manage end", member=world.bob))
    assert "only guesses" in answer
    assert "/moderate ban" in answer


async def test_a_modes_record_says_which_games_it_counts(world):
    await world.slash(world.alice, "play", mode="clues", digits=9)
    await world.slash(world.alice, "guess", text="123456789")
    await world.slash(world.alice, "stats", mode="clues")
    assert "counts solo games of 4 digits" in world.board


@pytest.mark.parametrize(
    ("wins", "losses", "shown"), [(200, 1, "99%"), (1, 300, "1%"), (3, 0, "100%")]
)
async def test_a_share_of_wins_is_all_or_nothing_only_if_it_is(world, wins, losses, shown):
    await world.slash(world.alice, "play")
    await world.slash(world.alice, "guess", text="1234")
    record = "UPDATE records SET solo_games = ?, wins_by_guesses = json_object('1', ?)"
    await world.store.write(lambda db: db.execute(record, (wins + losses, wins)))
    await world.slash(world.alice, "stats")
    assert f"({shown})" in world.board


async def test_somebody_who_never_guesses_holds_a_round_up_for_one_minute(world):
    await world.slash(world.alice, "race", rounds=1)
    await world.press(world.bob, "Join")
    await world.press(world.alice, "Start")
    await world.slash(world.bob, "guess", text="1234")
    await world.wait(30)
    assert "Last call" in world.board
    await world.wait(31)
    assert "Bob wins!" in world.board


async def test_a_first_guess_in_the_last_minute_gives_the_rest_of_the_round_back(world):
    await world.slash(world.alice, "race", rounds=1)
    await world.press(world.bob, "Join")
    await world.press(world.alice, "Start")
    await world.slash(world.bob, "guess", text="1234")
    await world.restart()
    await world.slash(world.alice, "guess", text="5678")
    await world.wait(240)
    assert "Last call" not in world.board
    assert "Solved!" in refusal(await world.slash(world.alice, "guess", text="1234"))


def test_leave_that_arrives_just_after_start_takes_nobody_out(table):
    race = table(races.join, BOB, table(races.propose, ALICE).id)
    table(races.start, ALICE, race.id)
    with pytest.raises(Refusal, match="just begun"):
        table(races.leave_lobby, BOB, race.id)


async def test_the_recipe_for_a_game_night(world):
    racers = (world.alice, world.bob, world.member("Carol"))
    await world.press(world.manager, "Race", await world.menu())
    await world.press(world.manager, "Leave")
    assert "Nobody is in this race" in refusal(await world.press(world.manager, "Start"))
    for racer in racers:
        await world.press(racer, "Join")
    await world.press(world.manager, "Start")
    for _ in range(3):
        for racer in racers:
            await world.slash(racer, "guess", text="1234")
        await world.wait(20)
    assert "Alice wins!" in world.board
    assert "Mia" not in world.board
    assert "Alice · 1 win" in refusal(await world.press(world.manager, "Standings"))


async def test_the_recipe_for_a_months_contest(world):
    await world.slash(world.manager, "manage settings", timezone="UTC", daily_channel=world.channel)
    menu = await world.menu()
    for day in range(1, 32):
        for who in (world.alice, world.bob) if day % 2 else (world.bob,):
            board = (await world.press(who, "Daily", menu)).response
            await world.fill(who, "Guess", board, guess="1234")
        await world.wait(DAY)

    mondays = [post for post in world.notices if "This month so far" in post]
    assert [post.split()[5] for post in mondays] == ["5", "12", "19", "26"]
    assert "**#1** Bob · 4 solved" in mondays[0]
    assert "The best of last month" in world.notices[-1]
    assert "**#1** Bob · 31 solved" in world.notices[-1]
    standings = (await world.press(world.manager, "Standings")).response
    assert "Alice · 16 solved" in refusal(await world.pick(world.manager, "Last month", standings))
    assert "Play today's code" in buttons(world.messages()[-1])


async def post_after(world, days):
    """Set the daily channel, and return the midnight post of so many days after 1 January."""
    await world.slash(world.manager, "manage settings", daily_channel=world.channel)
    await world.wait(days * DAY)
    return world.notices[-1]


@pytest.mark.parametrize("days", [4, 31], ids=["Monday", "month's end"])
@pytest.mark.parametrize(
    ("misses", "ranks", "more"),
    [
        ([0, 0, 0, 0, 1], "1111", None),
        ([0, 1, 2, 2, 2, 3], "12333", None),
        ([0, 0, 1, 2], "113", None),
        ([0] * 13 + [1], "1" * 10, "…and 3 more."),
    ],
)
async def test_a_post_names_or_counts_all_who_share_the_top_three_places(
    world, days, misses, ranks, more
):
    for number, count in enumerate(misses):
        await play_daily(world, world.member(f"P{number}"), *MISSES[:count], "1234")
    post = (await post_after(world, days)).splitlines()
    assert "".join(line[3] for line in post if line.startswith("**#")) == ranks
    assert next((line for line in post if "more" in line), None) == more


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pt-BR"])
@pytest.mark.parametrize("name", ["Al", "_" * 32, "😀" * 32], ids=["short", "escaped", "emoji"])
def test_a_post_with_a_crowd_on_every_podium_fits_and_leaves_nobody_uncounted(code, name):
    crowd = [Standing(1, 1, name, Total(*[99999] * 5))] * 1000
    podium = {each: crowd for each in Leaderboard if each.has_periods}
    midnight = Midnight(date(2026, 9, 1), (Finisher(name, True, 1),) * 99, 1000, 1000, podium)
    post = midnight_post(t := language(code), midnight)
    assert_fits(post)
    others = 1000 - post.content.count("**#1**") // len(podium)
    assert post.content.count(t.plural("…and {count} more.", "…and {count} more.", others)) == 5


@pytest.mark.parametrize("days", [4, 31], ids=["Monday", "month's end"])
async def test_a_ban_takes_a_leader_off_the_post_though_they_did_not_play_yesterday(world, days):
    await play_daily(world, world.bob, "1234")
    await play_daily(world, world.alice, "5678", "1234")
    assert "**#1** Bob" in await post_after(world, days)
    await world.slash(world.manager, "moderate ban", member=world.bob)
    await world.tick()
    assert "Bob" not in world.notices[-1]
    assert "**#1** Alice" in world.notices[-1]


def test_a_dailys_place_agrees_with_the_days_list(table):
    games = {}
    for number, misses in enumerate([7, 2, 0, 6, 2, 7, 1]):
        who = replace(ALICE, user_id=number + 1, name=f"P{number}")
        for guess in [*MISSES[:misses], "1234"][:7]:
            games[who.name] = table(daily.play, who, guess).id
    table(daily.play, BOB, "5678")
    table(moderation.ban, MANAGER, 7)
    listed = [each.name for each in dailies.finishers(table.db, SERVER, date(2026, 3, 10))]
    assert listed == ["P2", "P1", "P4", "P3", "P0", "P5"]
    places = [dailies.rank(table.db, games[name]) for name in listed]
    assert places == [(rank, 6) for rank in (1, 2, 2, 4, 5, 5)]
