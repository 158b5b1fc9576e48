"""Leaderboards."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.play.people.standings import Page, Scope
from bot.store.leaderboards import Standing
from bot.ui import ids
from bot.ui.parts.components import GOLD, Post, layout, paragraph, rows, select
from bot.ui.parts.menu import more_games_button
from bot.ui.parts.paging import page_buttons
from bot.ui.text.formatting import MEDALS, dotted, guesses, lines, points, small, solved
from bot.ui.text.labels import LEADERBOARDS, leaderboard_texts
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.days.calendar import RUNNING_PERIODS, Period
from engine.phrases import N_
from engine.records.standings import (
    DUELS_TO_ESTABLISH,
    OPPONENTS_TO_ESTABLISH,
    Leaderboard,
    Tally,
    Total,
)

_PERIODS = {
    Period.ALL: N_("All time"),
    Period.MONTH: N_("This month"),
    Period.WEEK: N_("This week"),
    Period.LAST_MONTH: N_("Last month"),
    Period.LAST_WEEK: N_("Last week"),
}
_SCOPES = {Scope.SERVER: N_("whole server"), Scope.CHANNEL: N_("this channel")}


def leaderboard(t: Language, page: Page) -> Post:
    provisional = t(
        "A rating is provisional until {duels} rated duels, against {opponents} or more opponents.",
        duels=DUELS_TO_ESTABLISH,
        opponents=OPPONENTS_TO_ESTABLISH,
    )
    period, scope = page.period, page.scope
    if not page.leaderboard.has_periods:
        period, scope = Period.ALL, Scope.SERVER
    text = lines(
        f"### 🏆 {t(leaderboard_texts(page.leaderboard).title)}",
        small(dotted(t(_PERIODS[period]), t(_SCOPES[scope]))),
        *(_line(t, page.leaderboard, line) for line in page.lines),
        _own_rank(t, page),
        small(provisional) if any(line.total.provisional for line in page.lines) else None,
    )
    query = page.caller.user_id, page.leaderboard, page.period, page.scope
    # The titles will not do: in some languages they differ only past the edge of a phone.
    names = {each.value: t(name) for each, name in LEADERBOARDS.items()}
    boards = {value: name[0].upper() + name[1:] for value, name in names.items()}
    pickers = [select(str(ids.PickLeaderboard(*query)), boards, page.leaderboard)]
    if page.leaderboard.has_periods:
        periods = {each.value: t(name) for each, name in _PERIODS.items()}
        pickers.append(select(str(ids.PickPeriod(*query)), periods, page.period))
    pages = page_buttons(t, page.number, page.pages, partial(ids.TurnLeaderboard, *query))
    controls = [*([picker] for picker in pickers), pages, [more_games_button(t)]]
    return layout([paragraph(text), *rows(*controls)], GOLD)


def podium(t: Language, top: Mapping[Leaderboard, Sequence[Standing]]) -> str:
    return lines(
        *(
            lines(
                small(t(leaderboard_texts(leaderboard).title)),
                *(_line(t, leaderboard, line) for line in standings),
            )
            for leaderboard, standings in top.items()
        )
    )


def _line(t: Language, leaderboard: Leaderboard, line: Standing) -> str:
    medal = MEDALS.get(line.rank, "") if line.total.score and not line.total.provisional else ""
    total = _total(t, leaderboard, line.total)
    return f"**#{line.rank}** {escape(line.name)} · {total} {medal}".rstrip()


def _total(t: Language, leaderboard: Leaderboard, total: Total) -> str:
    match leaderboard:
        case Leaderboard.SOLO:
            return points(t, total.score)
        case Leaderboard.DUELS:
            return tally_text(t, Tally(total.score, total.draws, total.losses))
        case Leaderboard.RATING:
            return rating_text(t, total.score, total.provisional)
        case Leaderboard.DAILY:
            days = t.plural("{count} solved", "{count} solved", total.score)
            return f"{days}, {guesses(t, total.tiebreak)}"
        case Leaderboard.RACES:
            return t.plural("{count} win", "{count} wins", total.score)
        case Leaderboard.PUZZLES:
            return solved(t, total.score)


def _own_rank(t: Language, page: Page) -> str:
    how, name = t(leaderboard_texts(page.leaderboard).how_to_join), escape(page.caller.name)
    is_past = page.leaderboard.has_periods and page.period not in RUNNING_PERIODS
    if is_past and page.own is None:  # the period is over, so omit how to join
        return "" if page.lines else t("Nobody was on this board.")
    if not page.lines:
        return f"{t('Nobody is on this board yet.')} {how}"
    if page.own is None:
        return f"\n{t('{name}, you are not on this board yet.', name=name)} {how}"
    total = _total(t, page.leaderboard, page.own.total)
    return "\n" + t(
        "{name}, you are **#{rank}**: {total}", name=name, rank=str(page.own.rank), total=total
    )


def tally_text(t: Language, tally: Tally) -> str:
    wins = t.plural("{count} win", "{count} wins", tally.wins)
    draws = t.plural("{count} draw", "{count} draws", tally.draws)
    return f"{wins}, {draws}, {t.plural('{count} loss', '{count} losses', tally.losses)}"


def rating_text(t: Language, shown: int, provisional: bool) -> str:
    return t("{rating} (provisional)", rating=str(shown)) if provisional else str(shown)
