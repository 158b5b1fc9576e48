"""Steps for the tests of places where two features meet."""

from dataclasses import replace
from random import Random

from bot.play import moves
from bot.play.chores import outbox
from bot.play.games import puzzles, races
from engine import deduction
from tests.support.table import SERVER

OTHER_SERVER = SERVER + 1


def on_other_server(actor):
    return replace(actor, server_id=OTHER_SERVER, channel_id=actor.channel_id + 100)


def in_other_channel(actor):
    return replace(actor, channel_id=actor.channel_id + 1)


def take_jobs(table, job_type=object):
    """Empty the outbox of the jobs that are due, without doing them. Return those of one type."""
    taken = []
    for lane in table(outbox.due_lanes):
        while queued := table(outbox.next_job, lane):
            table(outbox.finish, queued)
            taken.append(queued.job)
    return [job for job in taken if isinstance(job, job_type)]


def end_a_streak_of_one(table, player):
    """Solve one puzzle and give up, which leaves a streak that can be shared."""
    puzzle = deduction.make(1, Random(0))
    streak = table(puzzles.play, player, {1: puzzle})
    table(moves.guess, player, streak.id, puzzle.answer)
    return table(moves.forfeit, player, streak.id)


def win_race(table, winner, *losers):
    """Play a race of one round, in which each loser needs one guess more than the winner."""
    race = table(races.propose, winner, rounds=1)
    for loser in losers:
        table(races.join, loser, race.id)
    table(races.start, winner, race.id)
    for loser in losers:
        table(moves.guess, loser, race.id, "5678")
    for racer in (winner, *losers):
        table(moves.guess, racer, race.id, "1234")
