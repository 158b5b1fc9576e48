"""Messages to a channel that stay when the board moves on: turn calls, results, midnight posts."""

from itertools import groupby

from discord import ButtonStyle

from bot.play.daily import Midnight
from bot.play.views import GameView
from bot.ui.duel_words import secret_noun, totals, turn_result, verdict
from bot.ui.ids import Action
from bot.ui.parts import Button, Post, button, note
from bot.ui.words import count, day_name, escape, lines, name_of
from engine.calendar import DAILY_RULES
from engine.duel import CHALLENGED, other, round_of
from engine.games import Kind, Phase

NAMED_FINISHERS = 15


def call_setter(game: GameView, turn: int) -> Post | None:
    duel = game.duel
    call = f"your turn to set a {secret_noun(duel.terms)}."
    still_due = duel.is_at(Phase.SETTING, turn)
    return _news_and_call(game, _news(game, turn - 1), duel.setter if still_due else None, call)


def call_breaker(game: GameView, turn: int) -> Post | None:
    duel = game.duel
    call = f"the {secret_noun(duel.terms)} is set. Your turn to break it!"
    still_due = duel.is_at(Phase.GUESSING, turn)
    # The computer sets at once, so no call to it has told of the turn before.
    computer_set = duel.terms.level and duel.turns[turn].setter == CHALLENGED
    news = _news(game, turn - 1) if computer_set else None
    return _news_and_call(game, news, other(duel.setter) if still_due else None, call)


def result(game: GameView) -> Post:
    if game.kind is Kind.DAILY:
        return _daily_result(game)
    duel = game.duel
    # The final board stays, with the last turn on it, so this only has to draw the eye.
    return note(lines(verdict(game), f"Final score: {totals(game)}" if duel.outcomes else None))


def midnight_post(midnight: Midnight) -> Post:
    named = midnight.yesterday[:NAMED_FINISHERS]
    results = [
        f"**{guesses or 'X'}/{DAILY_RULES.guesses}** {', '.join(escape(f.name) for f in group)}"
        for guesses, group in groupby(named, lambda f: f.guesses if f.solved else None)
    ]
    more = len(midnight.yesterday) - len(named)
    text = lines(
        f"📅 **The daily code for {day_name(midnight.day)} is ready!**",
        "Yesterday's results:" if results else "Nobody finished yesterday's code.",
        *results,
        f"…and {more} more." if more else None,
        f"🔥 Server streak: {count(midnight.streak, 'day')}",
    )
    return note(text, _play_daily())


def _daily_result(game: GameView) -> Post:
    assert game.day
    puzzle = game.solo.puzzle
    tally = f"{puzzle.used if puzzle.solved else 'X'}/{puzzle.rules.guesses}"
    did = "broke" if puzzle.solved else "missed"
    text = lines(
        f"📅 {name_of(game, 0)} {did} the daily code of {day_name(game.day)}: **{tally}**",
        " → ".join(str(answer) for _, answer in puzzle.history),
        f"🔥 Streak: {count(game.streak, 'day')}",
    )
    return note(text, _play_daily())


def _play_daily() -> Button:
    return button("Play today's code", Action.DAILY, style=ButtonStyle.primary)


def _news(game: GameView, turn: int) -> str | None:
    """How a turn went and, if it closed a round, the totals at that point."""
    if turn < 0:
        return None
    played = game.duel.turns[turn]
    closed_round = round_of(turn + 1) > round_of(turn)
    after_round = f"After round {round_of(turn)}: {totals(game, turn + 1)}"
    return lines(turn_result(game, played), after_round if closed_round else None)


def _news_and_call(game: GameView, news: str | None, seat: int | None, call: str) -> Post | None:
    user_id = None if seat is None else game.seats[seat].user_id
    text = lines(news, f"<@{user_id}>, {call}" if user_id else None)
    return note(text, ping=user_id) if text else None
