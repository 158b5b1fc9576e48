"""`/stats`: a player's record as a whole, and their progress in one mode."""

from collections import Counter
from collections.abc import Mapping

from bot.play.people.standings import ModeStats, Stats
from bot.ui.pages.standings import rating_text, tally_text
from bot.ui.parts.components import Post, card
from bot.ui.parts.menu import more_games_button
from bot.ui.text.formatting import dotted, lines, small, solved
from bot.ui.text.labels import track_name
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.records.progress import DAILY, TREND_GAMES, Progress

LONGEST_BAR = 10
LAST_BAR = 15
"""Wins that took this many guesses or more share one bar."""


def mode_stats(t: Language, found: ModeStats) -> Post:
    track, progress = found.track, found.progress
    title = f"### 📊 {dotted(escape(found.name), track_name(t, track))}"
    title = lines(title, _only_your_own(t, found))
    if not progress.played:
        command = "/daily" if track.mode == DAILY else f"/play mode:{track.mode}"
        none = t("No such game yet. Start one with `{command}`.", command=command)
        counted = t("This counts solo games without a hint.")
        if track.has_length:
            counted = t(
                "This counts solo games of {digits} digits without a hint. `/stats` lists other "
                "lengths.",
                digits=track.digits,
            )
        text = lines(title, none, small(counted) if track.mode != DAILY else None)
        return card(text, [more_games_button(t)])
    solver = t.decimal(track.solver_mean(found.language), 1)
    mean = progress.mean and t(
        "A win takes **{mean}** guesses on average. The solver takes {solver}.",
        mean=t.decimal(progress.mean, 2),
        solver=solver,
    )
    text = lines(
        title,
        dotted(
            t.plural("{count} played", "{count} played", progress.played),
            _won(t, progress.won, progress.played),
        ),
        _chart(t, progress.wins_by_guesses),
        mean or None,
        _trend(t, progress),
        small(t("Games with a hint are left out.")) if track.mode != DAILY else None,
    )
    return card(text, [more_games_button(t)])


def stats(t: Language, player: Stats) -> Post:
    sections = {
        t("Solo games"): _solo_stats(t, player),
        t("Duels"): _duel_stats(t, player),
        t("Daily code"): _daily_stats(t, player),
    }
    if races := player.record.races:
        sections[t("Races")] = dotted(
            t.plural("{count} race", "{count} races", races),
            t.plural("{count} win", "{count} wins", player.record.race_wins),
        )
    if best := player.record.best_puzzle_streak:
        sections[t("Best puzzle streak")] = solved(t, best)
    if player.versus is not None:
        versus = tally_text(t, player.versus) if player.versus.games else t("No duels yet.")
        title = t("You against them")
        if player.instead_of:
            title = t("You against {name}", name=escape(player.instead_of))
        sections[title] = versus
    text = "\n\n".join(f"**{title}**\n{body or t('None yet.')}" for title, body in sections.items())
    more = small(t("`/stats mode` shows one mode in detail.")) if player.progress else None
    return card(
        lines(f"### 📊 {escape(player.name)}", _only_your_own(t, player), text, more),
        [more_games_button(t)],
    )


def _only_your_own(t: Language, found: Stats | ModeStats) -> str | None:
    return small(t("Outside a server, I show only your own record.")) if found.instead_of else None


def _solo_stats(t: Language, player: Stats) -> str | None:
    record = player.record
    if not record.solo_games:
        return None
    listed = sum(each.played for track, each in player.progress.items() if track.mode != DAILY)
    return lines(
        dotted(
            t.plural("{count} game", "{count} games", record.solo_games),
            _won(t, record.solo_wins, record.solo_games),
        ),
        t("Win streak {now} · best {best}", now=record.streak.current, best=record.streak.best),
        *_modes(t, player),
        small(t("The modes leave out games with a hint.")) if listed < record.solo_games else None,
    )


def _duel_stats(t: Language, player: Stats) -> str | None:
    if not player.record.duels.games:
        return None
    rating = t(
        "Rating {rating}", rating=rating_text(t, player.rating.shown, not player.rating.established)
    )
    return lines(tally_text(t, player.record.duels), rating if player.rating.duels else None)


def _daily_stats(t: Language, player: Stats) -> str | None:
    if not (played := player.dailies_solved + player.dailies_lost):
        return None
    means = (_mean(t, each) for track, each in player.progress.items() if track.mode == DAILY)
    record = t(
        "{solved} of {played} solved · streak {now} · best {best}",
        solved=player.dailies_solved,
        played=played,
        now=player.daily_streak.current,
        best=player.daily_streak.best,
    )
    return dotted(record, *means)


def _modes(t: Language, player: Stats) -> list[str]:
    """A line for each mode and length that was played without a hint."""
    return [
        dotted(
            track_name(t, track),
            t("{won} of {played} won", won=progress.won, played=progress.played),
            _mean(t, progress),
        )
        for track, progress in player.progress.items()
        if track.mode != DAILY
    ]


def _won(t: Language, won: int, played: int) -> str:
    share = t.percent(won / played)
    return t.plural("{count} won ({share})", "{count} won ({share})", won, share=share)


def _mean(t: Language, progress: Progress) -> str | None:
    return t("mean {mean}", mean=t.decimal(progress.mean, 2)) if progress.mean else None


def _trend(t: Language, progress: Progress) -> str | None:
    if progress.trend is None:
        return small(t("A trend shows from {games} games on.", games=2 * TREND_GAMES))
    latest, before = (
        dotted(_won(t, each.won, each.played), _mean(t, each)) for each in progress.trend
    )
    return lines(
        t("**Last {games}:** {results}", games=TREND_GAMES, results=latest),
        t("The {games} before: {results}", games=TREND_GAMES, results=before),
    )


def _chart(t: Language, wins_by_guesses: Mapping[int, int]) -> str | None:
    wins: Counter[int] = Counter()
    for used, number in wins_by_guesses.items():
        wins[min(used, LAST_BAR)] += number
    if not wins:
        return None
    bars = []
    for used in range(min(wins), max(wins) + 1):
        label = f"{used}+" if used == LAST_BAR else str(used)
        length = -(-LONGEST_BAR * wins[used] // max(wins.values()))  # rounded up
        bars.append(f"`{label:>3}` {'█' * length} {t.number(wins[used])}")
    return lines(small(t("Wins by guesses needed")), *bars)
