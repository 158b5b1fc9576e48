"""A race's public card, from the lobby to the podium, and each racer's own board."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import targets
from bot.ui.parts import paging
from bot.ui.parts.components import BLUE, GOLD, GREEN, GREY, RED, Button, Post, button, card
from bot.ui.parts.menu import standings_button
from bot.ui.text.formatting import MEDALS, dotted, guesses, lines, name_of, points, small, when
from bot.ui.text.language import Language
from engine.games.race import FEWEST_RANKED
from engine.games.race_view import RacerView, RaceView, Ranking, RoundSoFar
from engine.kinds import Phase, Stop
from engine.records.standings import RACE_WINS_COUNTED_A_DAY, Leaderboard
from engine.targets.code import CodeRules

_SPARE = 60  # characters kept for the line that counts the racers left out
_LONGEST_BAR = 8  # a longer row of dots leaves no room for a name on a phone


def race_board(t: Language, game: GameView) -> Post:
    if game.private:
        return _own_board(t, game, game.state_as(RacerView))
    race = game.state_as(RaceView)
    if race.phase is Phase.PENDING:
        return _lobby(t, game, race)
    return _end(t, game, race) if game.over else _under_way(t, game, race)


def racers_page(t: Language, game: GameView, number: int | None) -> Post:
    entries = _entries(t, game)
    return paging.page(t, f"🏁 {t('All racers')}", entries, number, partial(ids.AllRacers, game.id))


def _lobby(t: Language, game: GameView, race: RaceView) -> Post:
    above = lines(
        f"### 🏁 {t('{name} starts a race!', name=name_of(t, game, 0))}",
        t(
            "Everybody gets the same secret, on a board of their own. Fewer guesses earn "
            "more points."
        ),
        f"- {_secrets(t, race)}",
        "- " + t.plural("{count} round", "{count} rounds", race.rounds),
        "- "
        + t.plural(
            "Each round: {guesses} guesses, {count} minute",
            "Each round: {guesses} guesses, {count} minutes",
            race.minutes,
            guesses=race.rules.par,
        ),
        f"\n**{t.plural('{count} racer', '{count} racers', len(race.racers))}**",
    )
    below = t(
        "The starter or a manager presses **Start**. Expires {when}.", when=when(game.deadline)
    )
    if len(race.racers) < FEWEST_RANKED:
        below += " " + t("The leaderboard needs {fewest} racers.", fewest=FEWEST_RANKED)
    buttons = [
        button(t("Join"), ids.JoinRace(game.id), style=ButtonStyle.success),
        button(t("Start"), ids.StartRace(game.id), style=ButtonStyle.primary),
        button(t("Leave"), ids.LeaveLobby(game.id)),
    ]
    return _listing(t, game, above, f"\n{small(below)}", buttons, GOLD)


def _under_way(t: Language, game: GameView, race: RaceView) -> Post:
    play = [button(t("Play"), ids.JoinRace(game.id), style=ButtonStyle.primary)]
    if race.phase is Phase.RESTING:
        above = lines(_title(t, race), f"🔓 {targets.reveal(t, race.rules, race.revealed)}\n")
        below = t("The next round opens {when}.", when=when(game.deadline))
        return _listing(t, game, above, f"\n{below}", play, GOLD)
    deadline = t("Deadline: {when}", when=when(game.deadline))
    if race.is_last_call:
        deadline = "⏰ " + t(
            "Last call! Without a first guess, the round ends {when}.", when=when(game.deadline)
        )
    above = lines(_title(t, race), f"{deadline}\n")
    leaders = (
        f"{name_of(t, game, each.seat)} **{t.number(each.points)}**" for each in race.rankings[:3]
    )
    below = lines(
        t("In the lead: {racers}", racers=dotted(*leaders)) if race.rankings else None,
        small(t("● a guess used · 🏁 finished, solved or not")),
        small(t("**Play** opens your own board. Latecomers are welcome.")),
    )
    return _listing(t, game, above, f"\n{below}", play, BLUE)


def _end(t: Language, game: GameView, race: RaceView) -> Post:
    again = button(t("Again"), ids.RaceAgain(game.id), style=ButtonStyle.primary)
    if race.stop or not race.rankings:
        return card(f"### 🏁 {t('Race closed')}\n{_why_no_result(t, race)}", [again], GREY)
    winners = [each.seat for each in race.rankings if each.wins]
    headline = t("Nobody scored, so nobody wins.")
    if len(winners) == 1:
        headline = "🏆 " + t("{name} wins!", name=name_of(t, game, winners[0]))
    elif winners:
        headline = "🏆 " + t("{count} racers share the win!", count=len(winners))
    above = lines(f"## {headline}", small(dotted(t("Race"), _secrets(t, race)))) + "\n"
    early = t("Nobody guessed in that round, so the race ended early.")
    if race.round_was_played:
        early = t("No racer was left, so the race ended early.")
    tied = len({each.points for each in race.rankings}) < len(race.rankings)
    below = lines(
        f"\n🔓 {targets.reveal(t, race.rules, race.revealed)}",
        early if race.turn + 1 < race.rounds else None,
        small(t("Equal points go to the faster racer.")) if tied else None,
        small(_not_counted(t, game, race, winners)),
    )
    review = button(t("Review"), ids.Review(game.id))
    buttons = [again, review, standings_button(t, Leaderboard.RACES)]
    return _listing(t, game, above, below, buttons, GREEN)


def _why_no_result(t: Language, race: RaceView) -> str:
    match race.stop:
        case None if race.had_guesses:
            return t("No racer who guessed is left, so there is no result.")
        case None:
            return t("Nobody guessed, so there is no result.")
        case Stop.TIMED_OUT:
            return t("It was not started in time.")
        case Stop.RESTORED:
            return t("I was restored from a backup, so this game is called off, with no result.")
        case Stop.GAVE_UP | Stop.CALLED_OFF | Stop.WORDS_TURNED_OFF:
            return t("It was called off, with no result.")


def _not_counted(t: Language, game: GameView, race: RaceView, winners: list[int]) -> str | None:
    """Why a win is in `/stats` but not on the leaderboard."""
    if not race.ranked:
        return t(
            "Not on the leaderboard: a win counts once {fewest} players have guessed.",
            fewest=FEWEST_RANKED,
        )
    if any(game.seats[seat].user_id and not game.seats[seat].counted for seat in winners):
        return t(
            "Not on the leaderboard: only {most} race wins a day count for each player.",
            most=RACE_WINS_COUNTED_A_DAY,
        )
    return None


def _listing(
    t: Language, game: GameView, above: str, below: str, buttons: list[Button], colour: int
) -> Post:
    entries = _entries(t, game)
    shown = paging.fitting(entries, paging.CARD_ROOM - paging.width(above + below) - _SPARE)
    if more := len(entries) - shown:
        buttons = [*buttons, button(t("All racers"), ids.AllRacers(game.id))]
        below = lines(t.plural("…and {count} more.", "…and {count} more.", more), below)
    return card(lines(above, *entries[:shown], below), buttons, colour)


def _entries(t: Language, game: GameView) -> Sequence[str]:
    race = game.state_as(RaceView)
    if race.phase is Phase.PENDING:
        return [name_of(t, game, seat) for seat in race.racers]
    if race.phase is Phase.GUESSING:
        return [_progress(t, game, race, each) for each in race.progress]
    return [_ranking(t, game, each) for each in race.rankings]


def _progress(t: Language, game: GameView, race: RaceView, racer: RoundSoFar) -> str:
    bar = "●" * racer.used + "○" * (race.rules.par - racer.used)
    if len(bar) > _LONGEST_BAR:
        bar = f"● {racer.used}/{len(bar)}"
    name = name_of(t, game, racer.seat)
    return f"{bar} **{name}** 🏁" if racer.finished else f"{bar} {name}"


def _ranking(t: Language, game: GameView, each: Ranking) -> str:
    medal, name = MEDALS.get(each.rank) if each.points else None, name_of(t, game, each.seat)
    rank = medal or f"#{each.rank}"
    if not game.over:
        return f"{rank} {name} **{t.number(each.points)}** (+{each.gained})"
    minutes, seconds = divmod(int(each.seconds), 60)
    result = dotted(points(t, each.points), f"{minutes}:{seconds:02}")
    return f"### {medal} {name}\n-# {result}" if medal else f"**{rank}** {dotted(name, result)}"


def _own_board(t: Language, game: GameView, own: RacerView) -> Post:
    if own.points is None and not game.over:
        time = small(t("Deadline: {when}", when=when(game.deadline)))
        if own.is_last_call:
            time = "⏰ " + t("Last call! Your first guess is due {when}.", when=when(game.deadline))
        above = lines(
            _title(t, own), small(targets.subject(t, own.rules)), targets.opening(t, own.target)
        )
        below = lines(targets.status(t, game, own.target, targets.scoring(t, own.target)), time)
        return targets.target_card(
            t, game.id, own.target, above, below, targets.guess_buttons(t, game)
        )
    what_next, too_early = _what_next(t, game, own), own.asked_for_more and not game.over
    below = lines(
        _own_result(t, own),
        targets.reveal(t, own.rules, own.target.revealed) if own.target.revealed else None,
        t(
            "You are **#{place}**, with {points}.",
            place=own.ranking.rank,
            points=points(t, own.ranking.points),
        )
        if own.ranking
        else None,
        f"⏳ **{t('Not yet.')}** {what_next}" if too_early else small(what_next),
    )
    label = t("Next round") if own.turn + 1 < own.rounds else t("My place")
    onward = button(label, ids.JoinRace(game.id), style=ButtonStyle.primary)
    buttons = [button(t("Review"), ids.Review(game.id))] if game.over else [onward]
    colour = GREEN if own.target.solved else RED if own.target.used else GREY
    return targets.target_card(
        t, game.id, own.target, _title(t, own), below, buttons, colour=colour
    )


def _own_result(t: Language, own: RacerView) -> str | None:
    if own.points is None or not own.target.used:
        return None
    earned = f"**{points(t, own.points)}**"
    if own.target.solved:
        return f"🎉 **{t('Solved!')}** {dotted(guesses(t, own.target.used), earned)}"
    return f"🔒 **{t('Not solved.')}** {earned}"


def _what_next(t: Language, game: GameView, own: RacerView) -> str:
    if game.over:
        return t("It was called off, with no result.") if own.stop else t("The race is over.")
    if own.phase is Phase.RESTING:
        return t("The next round opens {when}.", when=when(game.deadline))
    return t.plural(
        "{count} player is still racing. Deadline: {when}",
        "{count} players are still racing. Deadline: {when}",
        own.still_racing,
        when=when(game.deadline),
    )


def _title(t: Language, race: RaceView | RacerView) -> str:
    where = t("Round {round} of {rounds}", round=race.turn + 1, rounds=race.rounds)
    return f"### 🏁 {dotted(t('Race'), where)}"


def _secrets(t: Language, race: RaceView | RacerView) -> str:
    rules = race.rules
    if isinstance(rules, CodeRules):
        return targets.codes(t, rules)
    return t("Everyday words ({language})", language=targets.dictionary(rules))
