"""The rules of play where the bot is not present, and a member's own install brings the app."""

from dataclasses import replace
from random import Random

import discord
import pytest

from bot.play import moves
from bot.play.chores import boards, membership, missed_dms, upkeep
from bot.play.chores.outages import Coverage
from bot.play.games import computer, dms, duels, puzzles, secrets, solo
from bot.play.people import my_games, privacy
from bot.store.servers import NO_SERVER
from bot.ui.parts.components import Post
from engine import deduction
from engine.advice import Level
from engine.codes.digits import Mode
from engine.errors import GameOver, Refusal
from engine.games.duel_terms import Pace, Proposal, Stakes
from engine.kinds import DAY, Kind, Outcome, Phase, Stop
from tests.support.fakes import Clock
from tests.support.messages import buttons, text
from tests.support.mocks import Caller, Response, offline_bot
from tests.support.table import ALICE, BOB, MANAGER, SERVER

ONE_ROUND = Proposal(Mode.SCORE, rounds=1)
on_a_server = pytest.mark.parametrize("server_id", [SERVER])
in_a_dm = pytest.mark.parametrize("server_id", [NO_SERVER])


@pytest.fixture(params=[NO_SERVER, SERVER], ids=["DM", "server"])
def server_id(request):
    return request.param


@pytest.fixture
def alice(server_id):
    return without_the_bot(ALICE, server_id)


@pytest.fixture
def bob(server_id):
    return without_the_bot(BOB, server_id)


def without_the_bot(actor, server_id):
    return replace(actor, server_id=server_id, by_interaction=True, bot_is_member=False)


def accepted_duel(table, alice, bob, proposal=ONE_ROUND):
    return table(duels.accept, bob, table(duels.challenge, alice, bob, proposal).id)


def duel_in_play(table, alice, bob, proposal=ONE_ROUND):
    """Begin a duel in which Bob has made one wrong guess at 1234."""
    duel = accepted_duel(table, alice, bob, proposal)
    table(secrets.by_form, alice, duel.id, "1234")
    table(secrets.by_form, bob, duel.id, "5678")
    return table(moves.guess, bob, duel.id, "1243")


def finish(table, alice, bob, duel):
    """Play `duel_in_play` to its end. Bob needs two guesses and Alice one, so she wins."""
    table(moves.guess, bob, duel.id, "1234")
    return table(moves.guess, alice, duel.id, "5678")


def after_idling(table, seconds, game):
    table.clock.now += seconds
    table(upkeep.sweep)
    return table(boards.current, game.id)


def jobs(table):
    """List the kinds of job in the outbox. Only a bot that is present could do most of them."""
    return [kind for (kind,) in table.sql("SELECT kind FROM outbox")]


def is_anybody_ranked(table):
    return bool(table.sql("SELECT 1 FROM totals UNION SELECT 1 FROM ratings"))


def test_the_answer_to_a_move_that_passes_the_turn_pings_the_next_player(table, alice, bob):
    def pinged(game):
        seats = game.duel.to_ping if game.notice.ping_due else ()
        table(boards.note_pinged, game, 1)  # as the answer does once Discord has taken it
        return [game.seats[seat].name for seat in seats]

    duel = table(duels.challenge, alice, bob, Proposal(guesses=6))
    assert pinged(duel) == ["Bob"]
    assert pinged(table(duels.accept, bob, duel.id)) == ["Alice"]
    assert pinged(table(secrets.by_form, alice, duel.id, "plum").game) == ["Bob"]
    assert pinged(table(moves.guess, bob, duel.id, "a")) == []
    assert pinged(table(moves.guess, bob, duel.id, "plum")) == ["Bob"]
    assert pinged(table(secrets.by_form, bob, duel.id, "kiwi").game) == ["Alice"]
    assert pinged(table(moves.guess, alice, duel.id, "kiwi")) == ["Bob"]
    assert jobs(table) == []


def test_a_new_board_is_not_looked_for_later_and_an_old_one_is_not_redrawn(table, alice):
    asked = boards.Asked(1, "token")
    game = table(boards.answering, alice, asked, lambda tx: solo.start(tx, alice))
    table(boards.note_latest, game.id, 1000)
    table(moves.guess, alice, game.id, "5678")
    table(upkeep.tidy)
    assert jobs(table) == []


def test_a_secret_is_not_taken_by_dm_nor_looked_for_there_after_a_restart(table, alice, bob):
    duel = accepted_duel(table, alice, bob)
    table(dms.by_live_message, dms.DirectMessage(1, 77, alice.user_id, "1234"))
    table(missed_dms.expect)
    duel = table(boards.current, duel.id)
    assert (duel.state.phase, duel.notice.clock_held, jobs(table)) == (Phase.SETTING, False, [])


def test_a_third_member_cannot_play_in_a_duel(table, alice, bob, server_id):
    duel = duel_in_play(table, alice, bob)
    with pytest.raises(Refusal, match="somebody else's"):
        table(moves.guess, without_the_bot(MANAGER, server_id), duel.id, "1234")


def test_a_friend_plays_in_a_team_game(table, alice, bob):
    game = table(solo.start, alice, team=True)
    assert table(moves.guess, bob, game.id, "1234").solo.target.solved


@in_a_dm
def test_each_dm_has_its_own_game_and_games_lists_none_from_a_server(table, alice):
    table(solo.start, ALICE)
    dms = [replace(alice, channel_id=channel_id) for channel_id in (31, 32)]
    started = [table(solo.start, dm).id for dm in dms]
    assert [table(moves.guess, dm, None, "5678").id for dm in dms] == started
    assert {listed.game.id for listed in table(my_games.in_play, dms[0])} == set(started)


@pytest.mark.parametrize(("server_id", "language"), [(NO_SERVER, "de"), (SERVER, "en")])
def test_a_shared_board_has_its_starters_language_only_in_a_dm(table, alice, bob, language):
    duel = duel_in_play(table, replace(alice, language="de"), replace(bob, language="fr"))
    assert duel.language == language


@pytest.mark.parametrize("pace", Pace)
def test_a_duel_ends_with_no_result_seven_days_after_its_last_move(table, alice, bob, pace):
    duel = duel_in_play(table, alice, bob, replace(ONE_ROUND, pace=pace))
    assert not after_idling(table, 7 * DAY - 1, duel).over
    table(moves.guess, bob, duel.id, "5678")
    assert not after_idling(table, 7 * DAY - 1, duel).over

    ended = after_idling(table, 1, duel).duel
    assert (ended.stop, ended.outcomes, jobs(table)) == (Stop.CALLED_OFF, (), [])


def test_a_solo_game_that_is_left_for_seven_days_is_no_loss(table, alice):
    game = table(moves.guess, alice, table(solo.start, alice).id, "5678")
    assert not after_idling(table, 7 * DAY - 1, game).over
    assert after_idling(table, 1, game).over
    assert table.stats(alice).record.solo_games == 0


def test_board_shows_a_games_result_for_a_day_and_only_in_its_channel(table, alice):
    game = table.win_solo(alice)
    table.clock.now += DAY - 1
    assert table(moves.show, alice, None).id == game.id
    with pytest.raises(GameOver):
        table(moves.guess, alice, None, "1234")
    with pytest.raises(Refusal, match="no game"):
        table(moves.show, replace(alice, channel_id=31), None)

    table.clock.now += 1
    with pytest.raises(Refusal, match="no game"):
        table(moves.show, alice, None)


def test_a_duel_against_the_computer_needs_no_job_but_the_computers_turn(table, alice):
    duel = table(duels.challenge, alice, None, replace(ONE_ROUND, level=Level.EASY))
    table(secrets.by_form, alice, duel.id, "5678")
    table(computer.guess, duel.id, "5678")
    ended = table(moves.guess, alice, duel.id, "1234")
    assert (ended.over, ended.duel.stakes) == (True, Stakes.PRACTICE)
    assert jobs(table) == ["computer_turn"]


def test_a_challenge_that_nobody_else_saw_can_be_made_again_at_once(table, alice, bob):
    table(duels.withdraw_unseen, table(duels.challenge, alice, bob, ONE_ROUND).id)
    again = table(duels.challenge, alice, bob, ONE_ROUND)
    table(duels.decline, bob, again.id)
    with pytest.raises(Refusal, match="not accepted"):
        table(duels.challenge, alice, bob, ONE_ROUND)


@on_a_server
def test_games_count_in_stats_but_are_unrated_and_on_no_leaderboard(table, alice, bob):
    table.win_solo(alice)
    puzzle = deduction.make(1, Random(0))
    table(moves.guess, alice, table(puzzles.play, alice, {1: puzzle}).id, puzzle.answer)
    finish(table, alice, bob, duel_in_play(table, alice, bob))

    record = table.stats(alice).record
    assert (record.solo_wins, record.best_puzzle_streak, record.duels.wins) == (1, 1, 1)
    assert not is_anybody_ranked(table)


def test_a_challenge_says_from_the_start_that_it_is_a_friendly_one(table, alice, bob):
    assert table(duels.challenge, alice, bob, ONE_ROUND).duel.stakes is Stakes.FRIENDLY


@on_a_server
def test_a_duel_stays_unrated_when_the_bot_is_invited_but_its_rematch_is_rated(table, alice, bob):
    duel = duel_in_play(table, alice, bob)
    table(membership.reconcile, Coverage(shards_up=frozenset({0}), present=frozenset({SERVER})))
    table.reopen()

    ended = finish(table, ALICE, BOB, duel).duel
    assert (ended.outcomes, ended.stakes) == ((Outcome.WIN, Outcome.LOSS), Stakes.FRIENDLY)
    assert (is_anybody_ranked(table), jobs(table)) == (False, [])
    assert table(duels.rematch, ALICE, duel.id).duel.stakes is Stakes.RATED


def test_deleting_ones_data_ends_ones_games_and_leaves_no_board_to_close(table, alice, bob):
    duel, own = duel_in_play(table, alice, bob), table(solo.start, alice)
    table(boards.note_latest, own.id, 1000)
    table(privacy.delete, alice.user_id)
    assert table(boards.current, duel.id).duel.outcomes == (Outcome.LOSS, Outcome.WIN)
    assert (table(boards.current, own.id), jobs(table)) == (None, [])


class HiddenResponse(Response):
    """A response that Discord shows to its player alone, although the bot sent it in public."""

    async def send_message(self, *args, **options):
        sent = await super().send_message(*args, **options)
        sent.is_ephemeral = lambda: True
        return sent


class CallerInGroupDm(Caller):
    """A member who uses their own install of the app in a group DM."""

    response_type = Response

    def _interaction(self, **fields):
        self.latest = super()._interaction(**fields)
        self.latest.configure_mock(
            guild_id=None,
            context=discord.app_commands.AppCommandContext(private_channel=True),
            response=self.response_type(),
        )
        return self.latest


@pytest.fixture
async def caller(store):
    async with offline_bot(store, Clock()) as bot:
        yield CallerInGroupDm(bot, 1, "Alice")


@pytest.mark.parametrize(("options", "button"), [({}, "Accept"), ({"level": "easy"}, "Set secret")])
async def test_a_challenge_to_nobody_is_open_unless_a_level_asks_for_the_computer(
    caller, options, button
):
    assert button in buttons((await caller.slash("challenge", **options)).post)


async def test_where_answers_are_hidden_a_challenge_is_called_off_and_a_solo_game_is_not(caller):
    caller.response_type = HiddenResponse
    await caller.slash("challenge")
    notice = caller.latest.edit_original_response.call_args.kwargs["view"]
    assert "to you alone" in text(Post(view=notice))
    await caller.slash("play")
    in_play = await caller.bot.runner.read(my_games.in_play, caller.reply().actor)
    assert [listed.game.kind for listed in in_play] == [Kind.SOLO]
