"""Sentences about a duel that its board, its notices and its DMs share."""

from bot.play.views import GameView
from bot.ui.words import count, name_of
from engine.duel import CHALLENGED, CHALLENGER, TurnView, other
from engine.games import Outcome, Stop
from engine.terms import DuelGame, Terms


def secret_noun(terms: Terms) -> str:
    return "codeword" if terms.game is DuelGame.WORDS else "code"


def totals(game: GameView, turns: int | None = None) -> str:
    """Both players' points, now or after the first `turns` turns."""
    return " · ".join(
        f"{name_of(game, seat)} **{game.duel.total(seat, turns)}**"
        for seat in (CHALLENGER, CHALLENGED)
    )


def turn_result(game: GameView, turn: TurnView) -> str:
    """The reveal of a turn's secret, and what the turn earned."""
    breaker, puzzle = name_of(game, turn.breaker), turn.puzzle
    secret = f"{secret_noun(game.duel.terms)} `{puzzle.revealed}`"
    if turn.points is None:
        return f"🔒 {breaker} was working on the {secret}."
    points = f"**{count(turn.points, 'point')}**"
    if puzzle.solved:
        return f"🔓 {breaker} broke the {secret} in {count(puzzle.used, 'guess')}: {points}."
    return f"🔒 {breaker} did not break the {secret}: {points}."


def verdict(game: GameView) -> str:
    """How a duel ended."""
    duel = game.duel
    quitter = name_of(game, duel.stopped_by or CHALLENGER)
    if duel.stop is Stop.CALLED_OFF:
        return "The duel was called off, with no result."
    if not duel.accepted:
        if duel.stop is Stop.TIMED_OUT:
            return f"{quitter} did not answer in time, so the challenge is called off."
        did = "withdrew" if duel.stopped_by == CHALLENGER else "declined"
        return f"{quitter} {did} the challenge."
    why = {Stop.GAVE_UP: f"{quitter} gave up. ", Stop.TIMED_OUT: f"{quitter} ran out of time. "}
    reason = why[duel.stop] if duel.stop else ""
    if duel.outcomes is None:
        return f"{reason}Nobody had guessed yet, so the duel is called off, with no result."
    if Outcome.DRAW in duel.outcomes:
        return "🤝 **Game over.** It's a draw!"
    winner = other(duel.outcomes.index(Outcome.LOSS))
    return f"🏆 **Game over.** {reason}**{name_of(game, winner)} wins!**"
