"""The boards of solo, team and daily games."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.play.views import DailyView, GameView
from bot.ui import ids
from bot.ui.boards import targets
from bot.ui.boards.puzzle import explain_buttons
from bot.ui.boards.word_target import is_masked, written
from bot.ui.parts.components import BLUE, GREEN, GREY, RED, Button, Post, button
from bot.ui.parts.menu import play_daily_button, standings_button
from bot.ui.text.formatting import (
    daily_streak,
    dotted,
    guesses,
    lines,
    name_of,
    points,
    raw_name,
    small,
    when,
)
from bot.ui.text.language import Language
from engine.codes.digits import Mode
from engine.games.solo import points_for_win
from engine.kinds import Stop, is_called_off
from engine.records.standings import Leaderboard
from engine.targets.code import CodeView
from engine.targets.word import WordView


def solo_board(t: Language, game: GameView) -> Post:
    solo, name = game.solo, name_of(t, game, 0)
    title = "🔐 " + dotted(name, targets.subject(t, solo.target.rules))
    if game.over:
        ending = _ending(t, game, t("You gave up."), f"**{points(t, solo.points)}**")
        best = "⭐ " + t("Your best in this mode so far!") if game.seats[0].best else None
        below = [ending, best, small(_points_earned(t, game))]
        return _board(t, game, [title], below, _buttons_at_end(t, game))
    greeting = _greeting(t, game, t("Hi {name}!", name=name))
    below = [targets.status(t, game, solo.target, t("A hint costs this game's points."))]
    if solo.hinted or solo.restored:
        below = [targets.status(t, game, solo.target), small(_points_earned(t, game))]
    if game.private and game.seats[0].novice and solo.target.used:
        below.append(small(t("Only you see this. `/board` brings it back.")))
    return _board(t, game, [title, greeting], below, _buttons_in_play(t, game))


def team_board(t: Language, game: GameView) -> Post:
    solo = game.solo
    title = "🤝 " + dotted(t("Team game"), targets.subject(t, solo.target.rules))
    guessers = team_guessers(t, game)
    used = small("💡 " + t("A hint was used.")) if solo.hinted else None
    if game.over:
        gave_up = t("It was given up.")
        if solo.stopped_by is not None:
            gave_up = t("{name} gave up.", name=name_of(t, game, solo.stopped_by))
        return _board(
            t, game, [title], [_ending(t, game, gave_up), used], _buttons_at_end(t, game), guessers
        )
    greeting = _greeting(t, game, t("Anybody can play!"))
    below = [targets.status(t, game, solo.target), small(_last_letter(t, game)), used]
    return _board(t, game, [title, greeting], below, _buttons_in_play(t, game), guessers)


def daily_board(t: Language, game: GameView) -> Post:
    daily = game.daily
    assert daily
    title = "📅 " + dotted(t("Daily code"), t.day(daily.day))
    if game.over:
        return _finished_daily(t, game, daily, title)
    hello = t("Hi {name}!", name=name_of(t, game, 0))
    notice = None
    if daily.guess_not_taken:
        notice = "⚠️ " + t("Yesterday's code is over, so that guess was not used. This is today's.")
    elif daily.next_at is None:
        notice = "⚠️ " + t(
            "This is yesterday's code, which you have not finished. Finish it to get today's."
        )
    closes = t("Deadline: {when}", when=when(game.deadline))
    if game.seats[0].novice and game.solo.target.used:
        closes = f"{t('Only you see this. `/daily` brings it back.')} {closes}"
    above = [title, notice, _greeting(t, game, hello)]
    below = [targets.status(t, game, game.solo.target), small(closes)]
    return _board(t, game, above, below, targets.guess_buttons(t, game))


def team_guessers(t: Language, game: GameView) -> list[str]:
    return [raw_name(t, game, seat) for seat in game.state.guessers]


def _finished_daily(t: Language, game: GameView, daily: DailyView, title: str) -> Post:
    buttons = [*_review(t, game), standings_button(t, Leaderboard.DAILY)]
    if daily.next_at is None:
        what_next = t("A newer code is out.")
        buttons.insert(0, play_daily_button(t))
    else:
        what_next = t("Keep the code to yourself! Next code: {when}", when=when(daily.next_at))
    listed = t("The results are in {channel}.", channel=f"<#{daily.results_channel}>")
    has_result = game.solo.target.used and not is_called_off(game.solo.stop)
    below = [
        _ending(t, game, t("You gave up.")),
        _rank_today(t, daily),
        t("This month you are **#{rank}**.", rank=daily.month_rank) if daily.month_rank else None,
        _daily_streak_line(t, daily.streak, lost=bool(has_result) and not game.solo.target.solved),
        small(what_next),
        small(listed if daily.results_channel and has_result else None),
    ]
    return _board(t, game, [title], below, buttons)


def _daily_streak_line(t: Language, days: int, *, lost: bool) -> str | None:
    if not days:
        return None
    if lost:
        return t.plural(
            "Your streak of {count} day has ended.", "Your streak of {count} days has ended.", days
        )
    return daily_streak(t, days)


def _rank_today(t: Language, daily: DailyView) -> str | None:
    if not daily.rank:
        return None
    if daily.finishers == 1:
        return t("You are the first to finish today.")
    return t("You are **#{rank}** of {count} so far today.", rank=daily.rank, count=daily.finishers)


def _board(
    t: Language,
    game: GameView,
    above: Sequence[str | None],
    below: Sequence[str | None],
    buttons: list[Button],
    guessers: Sequence[str] = (),
) -> Post:
    solo, colour = game.solo, BLUE
    if game.over:
        colour = GREEN if solo.target.solved else GREY if solo.stop else RED
    texts = f"### {lines(*above)}", lines(*below)
    return targets.target_card(
        t, game.id, solo.target, *texts, buttons, guessers=guessers, colour=colour
    )


def _last_letter(t: Language, game: GameView) -> str | None:
    """Name whoever made a team's last guess at a word. A code's rows name their own guessers."""
    target = game.solo.target
    if not isinstance(target, WordView):
        return None
    if not target.used:
        return t("Anybody here can play. Take turns!")
    name = name_of(t, game, game.solo.guessers[-1])
    guess = t("a wrong word") if is_masked(target.guesses[-1]) else written(target.guesses[-1])
    return t("Last guess: {guess}, by {name}", guess=guess, name=name)


def _greeting(t: Language, game: GameView, hello: str) -> str | None:
    """Describe a code before its first guess. A word gets no such line, as its keys would jump."""
    target = game.solo.target
    if target.used or not isinstance(target, CodeView):
        return None
    match target.rules.mode:
        case Mode.SCORE | Mode.CLUES:
            code = t("My code is {digits} different digits, 0 to 9.", digits=target.rules.digits)
        case Mode.PEGS:
            code = t("My code is 4 pegs, which may repeat.")
    how = "" if game.destination.is_bots_dm else " " + t("Press **Guess**.")
    return f"{hello} {code}{how}"


def _points_earned(t: Language, game: GameView) -> str | None:
    solo, rules = game.solo, game.solo.target.rules
    if solo.restored:
        return t("I was restored from a backup, so this game earns no points.")
    if solo.hinted:
        return "💡 " + t("A hint was used, so this game earns no points.")
    if not solo.target.solved:
        return None
    if not game.seats[0].novice:
        return t("Par is {par} guesses.", par=rules.par)
    return t(
        "A win in {par} guesses (par) earns {points} points, plus {step} for each guess saved. "
        "A slower win earns {step}.",
        par=rules.par,
        points=points_for_win(rules, rules.par),
        step=rules.point_factor,
    )


def _ending(t: Language, game: GameView, gave_up: str, earned: str | None = None) -> str:
    target = game.solo.target
    if target.solved:
        return f"🎉 **{t('You win!')}** {dotted(guesses(t, target.used), earned)}"
    match game.solo.stop:
        case None:
            why = t("No guesses are left.")
        case Stop.GAVE_UP:
            why = gave_up
        case Stop.TIMED_OUT:
            why = t("Time ran out.")
        case Stop.CALLED_OFF | Stop.RESTORED | Stop.WORDS_TURNED_OFF:
            why = t("It was called off, with no result.")
    secret = targets.reveal(t, target.rules, target.revealed)
    return f"**{t('Game over.')}** {why} {secret}"


def _buttons_in_play(t: Language, game: GameView) -> list[Button]:
    return [
        *targets.guess_buttons(t, game),
        button(t("Hint"), ids.Hint(game.id)),
        button(t("Give up"), ids.GiveUp(game.id)),
    ]


def _buttons_at_end(t: Language, game: GameView) -> list[Button]:
    again = button(t("Play again"), ids.PlayAgain(game.id), style=ButtonStyle.primary)
    share = [button(t("Share"), ids.ShareGame(game.id))] if game.may_share else []
    return [again, *_review(t, game), *share]


def _review(t: Language, game: GameView) -> list[Button]:
    target = game.solo.target
    review = [button(t("Review"), ids.Review(game.id))] if target.used else []
    return [*review, *explain_buttons(t, game.id, target)]
