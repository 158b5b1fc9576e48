"""Sentences about a duel that its board, its pings and its DMs share."""

from bot.play.views import GameView
from bot.ui.boards.targets import by_secret, secret_shape, subject
from bot.ui.text.formatting import dotted, lines, name_of, points, small, when
from bot.ui.text.labels import LEVELS
from bot.ui.text.language import Language
from engine.games.duel_terms import Stakes
from engine.games.duel_view import CHALLENGED, CHALLENGER, TieBreak, TurnView, round_of
from engine.kinds import Outcome, Phase, Stop
from engine.records.standings import DUELS_COUNTED_A_DAY


def totals(t: Language, game: GameView) -> str:
    return dotted(
        *(
            f"{name_of(t, game, seat)} **{t.number(game.duel.total(seat))}**"
            for seat in (CHALLENGER, CHALLENGED)
        )
    )


def final_score(t: Language, game: GameView) -> str | None:
    """The line with a finished duel's points. After a forfeit it calls them "points until then"."""
    if game.duel.stop is None:
        return t("Final score: {totals}", totals=totals(t, game))
    scored = any(game.duel.total(seat) for seat in (CHALLENGER, CHALLENGED))
    return t("Points until then: {totals}", totals=totals(t, game)) if scored else None


def turn_result(t: Language, game: GameView, turn: TurnView) -> str:
    """The reveal of a turn's secret, and what the turn earned."""
    target = turn.target
    fields = {
        "name": name_of(t, game, turn.breaker),
        "secret": target.revealed,
        "points": points(t, turn.points or 0),
    }
    if turn.points is None:
        return "🔒 " + by_secret(
            target.rules,
            code=t("{name} was working on the code `{secret}`.", **fields),
            codeword=t("{name} was working on the codeword `{secret}`.", **fields),
        )
    if not target.solved:
        return "🔒 " + by_secret(
            target.rules,
            code=t("{name} did not break the code `{secret}`: **{points}**.", **fields),
            codeword=t("{name} did not break the codeword `{secret}`: **{points}**.", **fields),
        )
    return "🔓 " + by_secret(
        target.rules,
        code=t.plural(
            "{name} broke the code `{secret}` in {count} guess: **{points}**.",
            "{name} broke the code `{secret}` in {count} guesses: **{points}**.",
            target.used,
            **fields,
        ),
        codeword=t.plural(
            "{name} broke the codeword `{secret}` in {count} guess: **{points}**.",
            "{name} broke the codeword `{secret}` in {count} guesses: **{points}**.",
            target.used,
            **fields,
        ),
    )


def verdict(t: Language, game: GameView) -> str:
    """The sentences that say how a duel ended, and who won."""
    duel = game.duel
    quitter = name_of(t, game, duel.stopped_by or CHALLENGER)
    match duel.stop:
        case Stop.RESTORED:
            return t("I was restored from a backup, so this game is called off, with no result.")
        case Stop.WORDS_TURNED_OFF:
            return t(
                "This server has turned made-up codewords off, so the challenge is called off."
            )
        case Stop.CALLED_OFF if duel.accepted:
            return t("The duel was called off, with no result.")
        case Stop.CALLED_OFF:
            return t("The challenge was called off.")
        case Stop.TIMED_OUT if duel.stopped_by is None:
            return t("You both ran out of time, so the duel has no result.")
        case Stop.TIMED_OUT if duel.accepted:
            reason = t("{name} ran out of time.", name=quitter) + " "
        case Stop.TIMED_OUT if duel.open:
            return t("Nobody accepted in time, so the challenge is called off.")
        case Stop.TIMED_OUT:
            return t("{name} did not answer in time, so the challenge is called off.", name=quitter)
        case Stop.GAVE_UP if duel.accepted:
            reason = t("{name} gave up.", name=quitter) + " "
        case Stop.GAVE_UP if duel.stopped_by == CHALLENGER:
            return t("{name} withdrew the challenge.", name=quitter)
        case Stop.GAVE_UP:
            return t("{name} declined the challenge.", name=quitter)
        case None:
            reason = ""
    if not duel.outcomes:
        return reason + t("Nobody had guessed yet, so the duel is called off, with no result.")
    over = f"**{t('Game over.')}**"
    if Outcome.DRAW in duel.outcomes:
        return f"🤝 {over} " + t("It's a draw!")
    winner = name_of(t, game, duel.outcomes.index(Outcome.WIN))
    wins = (
        t("{name} wins by forfeit!", name=winner) if duel.stop else t("{name} wins!", name=winner)
    )
    return lines(f"🏆 {over} {reason}**{wins}**", _tie_break(t, duel.tie_break, winner))


def _tie_break(t: Language, decided_by: TieBreak | None, name: str) -> str | None:
    match decided_by:
        case None:
            return None
        case TieBreak.MORE_BROKEN:
            return t("The points are equal, but {name} broke more secrets.", name=name)
        case TieBreak.FEWER_GUESSES:
            return t("The points are equal, but {name} needed fewer guesses.", name=name)
        case TieBreak.FIRST:
            return t("Points and guesses are equal, but {name} was quicker.", name=name)


def stakes(t: Language, game: GameView) -> str:
    """Whether the duel counts and is rated, and if not, why."""
    match game.duel.stakes:
        case Stakes.RATED if game.duel.open and not game.duel.accepted:
            return t(
                "Rated, unless you have already played each other {most} times today",
                most=DUELS_COUNTED_A_DAY,
            )
        case Stakes.RATED:
            return t("This duel is rated")
        case Stakes.FREE_LETTERS:
            return t("Unrated, as made-up words are allowed")
        case Stakes.FEW_GUESSES:
            fewest = game.duel.terms.rules.fewest_rated
            return t("Unrated, as a rated duel has at least {fewest} guesses", fewest=fewest)
        case Stakes.OVER_THE_LIMIT:
            return t(
                "Unrated and off the leaderboards: only {most} duels a day count per pair",
                most=DUELS_COUNTED_A_DAY,
            )
        case Stakes.FRIENDLY:
            return t("Unrated, as it began where I am not a member")
        case Stakes.PRACTICE:
            return t("Unrated: duels against me are for practice")


def cannot_post(t: Language, game: GameView) -> str | None:
    if not game.notice.ping_failed:
        return None
    return "⚠️ " + t(
        "I can't post here, so nobody is told of their turn. In a private thread, mention me to "
        "let me in. Elsewhere, ask a manager to let me view this channel and send to it."
    )


def heading(t: Language, game: GameView) -> str:
    duel, level = game.duel, game.duel.terms.level
    where = t("Round {round} of {rounds}", round=round_of(duel.turn), rounds=duel.terms.rounds)
    where = t("Duel") if duel.terms.rounds == 1 else where
    # Whether the duel counts is decided only at Accept, so the first board says it again.
    settled = stakes(t, game) if duel.is_at(Phase.SETTING, 0) and not level else None
    title = lines(
        f"### ⚔️ {where}",
        small(dotted(subject(t, duel.terms.rules), level and t(LEVELS[level]))),
    )
    return lines(title, totals(t, game) if duel.turn else None, small(settled)) + "\n"


def clock(t: Language, game: GameView) -> str:
    status = t("Deadline: {when}", when=when(game.deadline))
    if not game.destination.can_post:
        status = t("Without a move, it ends {when} with no result.", when=when(game.deadline))
    elif game.notice.clock_stopped:
        name = t.listing([name_of(t, game, seat) for seat in game.notice.unreached])
        status = t("The clock is stopped until I can reach {name}, or they play.", name=name)
    return lines(small(status), cannot_post(t, game))


def how_to_set(t: Language, game: GameView) -> str:
    """Tell the players whose secrets are awaited how to give them."""
    if not game.destination.can_post:
        return t("Press **Set secret**. Nobody else sees it.")
    if game.destination.is_bots_dm:
        shape = secret_shape(t, game.duel.terms.rules)
        return f"{t('Type it here, or press **Set secret**.')} {shape}"
    awaited = game.duel.waiting_for
    if unreached := tuple(
        name_of(t, game, seat) for seat in awaited if seat in game.notice.dm_failed
    ):
        return t(
            "I couldn't send {setter} a DM. Press **Set secret** instead; it is just as private.",
            setter=unreached,
        )
    if len(awaited) > 1:
        return t("Both of you: answer my DM or press **Set secret**.")
    return t("{setter}, answer my DM or press **Set secret**.", setter=name_of(t, game, awaited[0]))
