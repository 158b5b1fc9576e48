"""Leaderboards and statistics."""

from collections import Counter
from collections.abc import Mapping

from bot.play.standings import Page, Scope, Stats
from bot.store.leaderboards import Standing
from bot.ui.ids import Action
from bot.ui.parts import GOLD, Button, Post, button, card
from bot.ui.words import count, escape, lines
from engine.calendar import Period
from engine.standings import Board, Tally, Total, is_provisional

LONGEST_BAR = 10
LAST_BAR = 12
"""Wins that took this many guesses or more share one bar."""

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS = {Period.ALL: "all time", Period.MONTH: "this month", Period.WEEK: "this week"}
_HOW_TO_JOIN = {
    Board.SOLO: "Win a game of `/play`",
    Board.DUELS: "Finish a `/challenge`",
    Board.RATING: "Finish a `/challenge` with digits or a fixed number of `guesses`",
    Board.DAILY: "Break today's `/daily` code",
}


def leaderboard(page: Page) -> Post:
    where = "this channel" if page.scope is Scope.CHANNEL else "whole server"
    text = lines(
        f"### 🏆 {page.board.title()} leaderboard",
        f"-# {_PERIODS[page.period].capitalize()} · {where}",
        *(_line(page.board, line) for line in page.lines),
        _own_rank(page),
    )
    return card(text, _page_buttons(page), GOLD)


def stats(player: Stats) -> Post:
    record, rating = player.record, player.rating
    solo = duels = daily = "None yet."
    if record.solo_games:
        solo = lines(
            f"{count(record.solo_games, 'game')} · {record.solo_wins} won "
            f"({record.solo_wins / record.solo_games:.0%})",
            f"Win streak {record.streak.current} · best {record.streak.best}",
            _chart(record.wins_by_guesses),
        )
    if record.duels.games:
        duels = lines(
            _tally(record.duels),
            f"Rating {_rating(rating.shown, rating.duels)}" if rating.duels else None,
        )
    if played := player.dailies_solved + player.dailies_lost:
        streak = player.daily_streak
        daily = f"{player.dailies_solved} of {played} solved · "
        daily += f"streak {streak.current} · best {streak.best}"
    versus = None
    if player.versus is not None:
        tally = _tally(player.versus) if player.versus.games else "No duels yet."
        versus = f"**You against them**\n{tally}"
    sections = (
        f"**Solo games**\n{solo}",
        f"**Duels**\n{duels}",
        f"**Daily code**\n{daily}",
        versus,
    )
    return card(f"### 📊 {escape(player.name)}\n" + "\n\n".join(filter(None, sections)))


def _line(board: Board, line: Standing) -> str:
    rank = _MEDALS.get(line.rank, "") if line.total.score else ""
    return f"**#{line.rank}** {escape(line.name)} · {_total(board, line.total)} {rank}".rstrip()


def _total(board: Board, total: Total) -> str:
    if board is Board.SOLO:
        return count(total.score, "point")
    if board is Board.DUELS:
        return _tally(Tally(total.score, total.draws, total.losses))
    if board is Board.RATING:
        return _rating(total.score, total.games)
    return f"{count(total.score, 'day')}, {count(total.tiebreak, 'guess')}"


def _own_rank(page: Page) -> str:
    how = f"{_HOW_TO_JOIN[page.board]} to get on it."
    if not page.lines:
        return f"Nobody is on this board yet. {how}"
    name = escape(page.caller.name)
    if page.own is None:
        return f"\n{name}, you are not on this board yet. {how}"
    return f"\n{name}, you are **#{page.own.rank}**: {_total(page.board, page.own.total)}"


def _page_buttons(page: Page) -> list[Button]:
    if page.pages == 1:
        return []
    query = (Action.LEADERBOARD, page.caller.user_id, page.board, page.period, page.scope)
    return [
        button("Previous", *query, page.number - 1, disabled=page.number == 0),
        button(f"{page.number + 1} / {page.pages}", *query, page.number, disabled=True),
        button("Next", *query, page.number + 1, disabled=page.number == page.pages - 1),
    ]


def _tally(tally: Tally) -> str:
    return (
        f"{count(tally.wins, 'win')}, {count(tally.draws, 'draw')}, {count(tally.losses, 'loss')}"
    )


def _rating(shown: int, duels: int) -> str:
    return f"{shown} (provisional)" if is_provisional(duels) else str(shown)


def _chart(wins_by_guesses: Mapping[int, int]) -> str | None:
    wins: Counter[int] = Counter()
    for guesses, number in wins_by_guesses.items():
        wins[min(guesses, LAST_BAR)] += number
    if not wins:
        return None
    bars = []
    for guesses in range(min(wins), max(wins) + 1):
        label = f"{guesses}+" if guesses == LAST_BAR else str(guesses)
        length = -(-LONGEST_BAR * wins[guesses] // max(wins.values()))  # rounded up
        bars.append(f"`{label:>3}` {'█' * length} {wins[guesses]}")
    return lines("-# Wins by guesses needed", *bars)
