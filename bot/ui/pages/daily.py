"""A server's daily posts: the day's results, and the midnight post."""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from itertools import groupby

from bot.play.games.daily_posts import PAGE_SIZE, DailyResult, DailyResults, Midnight
from bot.store.leaderboards import Standing
from bot.ui import ids
from bot.ui.pages.standings import podium
from bot.ui.parts import paging
from bot.ui.parts.components import Button, Post, button, card, note, paragraphs
from bot.ui.parts.menu import play_daily_button, standings_button
from bot.ui.text.formatting import daily_streak, dotted, lines, small
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.days.calendar import ONE_DAY
from engine.games.daily import DAILY_RULES
from engine.records.standings import Leaderboard

NAMED_FINISHERS = 15
NAMED_LEADERS = 10  # on each leaderboard, where many share its top three places
_FIXED_TEXT = 350  # the most characters in a midnight post, besides its names and rankings


def results(t: Language, found: DailyResults) -> Post:
    title = f"📅 **{t('Daily results · {day}', day=found.day)}**"
    entries = [_result(t, line) for line in found.lines]
    shown = paging.fitting(entries, paging.NOTE_ROOM - 2 * paging.width(title) - 20)
    more = found.total - shown
    text = lines(title, *entries[:shown], _and_more(t, more))
    rest = [_all_results(t, found.day, found.channel_id)] if more else []
    return note(text, play_daily_button(t), standings_button(t, Leaderboard.DAILY), *rest)


def results_page(t: Language, found: DailyResults) -> Post:
    title = f"### 📅 {t('Daily results · {day}', day=found.day)}"
    pages = math.ceil(found.total / PAGE_SIZE) or 1
    to = partial(ids.AllResults, found.day, found.channel_id)
    text = lines(title, *(_result(t, line) for line in found.lines))
    return card(text, paging.page_buttons(t, found.page, pages, to))


def midnight_post(t: Language, midnight: Midnight) -> Post:
    best = _podium(t, midnight.podium)
    if best:
        best = f"\n🏆 **{t('The best of last month')}**\n{best}"
    elif midnight.leaders:
        leaders = _podium(t, {Leaderboard.DAILY: midnight.leaders})
        best = f"\n🏆 **{t('This month so far')}**\n{leaders}"
    names = [f"{escape(each.name)}, " for each in midnight.yesterday[:NAMED_FINISHERS]]
    while names and not _fits(lines(best, *names)):
        names.pop()
    named = midnight.yesterday[: len(names)]
    results = [
        f"**{guesses or 'X'}/{DAILY_RULES.guesses}** {', '.join(escape(f.name) for f in group)}"
        for guesses, group in groupby(named, lambda f: f.guesses if f.solved else None)
    ]
    more = len(midnight.yesterday) - len(named)
    open_attempts = t.plural(
        "{count} player has until 01:00 to finish.",
        "{count} players have until 01:00 to finish.",
        midnight.still_playing,
    )
    days = t.plural("Server streak: {count} day", "Server streak: {count} days", midnight.streak)
    text = lines(
        f"📅 **{t('The daily code for {day} is ready!', day=midnight.day)}**",
        t("Yesterday's results:") if results else None,
        *results,
        _and_more(t, more),
        small(open_attempts) if midnight.still_playing else None,
        f"🔥 {days}" if midnight.streak else None,
        best,
    )
    rest = [_all_results(t, midnight.day - ONE_DAY, 0)] if more else []
    return note(text, play_daily_button(t), standings_button(t, Leaderboard.DAILY), *rest)


def _podium(t: Language, top: Mapping[Leaderboard, Sequence[Standing]]) -> str:
    """Name as many on each leaderboard as the post has room for, and count the others."""
    for most in range(NAMED_LEADERS, 0, -1):
        text = lines(
            *(
                lines(podium(t, {board: best[:most]}), _and_more(t, len(best[most:])))
                for board, best in top.items()
            )
        )
        if _fits(text):
            break
    return text


def _fits(text: str) -> bool:
    """Whether a midnight post has room for this text, and a phone would show all its markdown."""
    return paging.width(text) <= paging.NOTE_ROOM - _FIXED_TEXT and len(paragraphs(text, 2)) == 1


def _result(t: Language, line: DailyResult) -> str:
    finisher = line.finisher
    tally = f"{finisher.guesses if finisher.solved else 'X'}/{DAILY_RULES.guesses}"
    details = dotted(" → ".join(line.scores), daily_streak(t, line.streak) if line.streak else None)
    return lines(f"**{tally}** {escape(finisher.name)}", small(details))


def _and_more(t: Language, count: int) -> str | None:
    return t.plural("…and {count} more.", "…and {count} more.", count) if count else None


def _all_results(t: Language, day: date, channel_id: int) -> Button:
    return button(t("All results"), ids.AllResults(day, channel_id))
