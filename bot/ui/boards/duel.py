"""The board of a duel, from its first secret to the final score."""

from functools import partial

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import duel_sides, targets
from bot.ui.boards.challenge import challenge_card
from bot.ui.boards.duel_text import (
    clock,
    final_score,
    heading,
    how_to_set,
    stakes,
    totals,
    turn_result,
    verdict,
)
from bot.ui.boards.targets import by_secret
from bot.ui.boards.word_target import in_order
from bot.ui.parts import paging
from bot.ui.parts.components import GREEN, GREY, Post, button, card
from bot.ui.parts.menu import set_secret_button
from bot.ui.text.formatting import lines, name_of, small
from bot.ui.text.language import Language
from engine.games.duel_terms import Stakes
from engine.games.duel_view import CHALLENGED, CHALLENGER, TurnView, other, round_of
from engine.kinds import Holder, Phase
from engine.targets.code import CodeView
from engine.targets.word import WordView

_ROOM_FOR_LAST_TURN = 600
"""The characters that a final board keeps for the last turn's guesses. Two sides get more."""


def duel_board(t: Language, game: GameView) -> Post:
    at_once = game.duel.terms.at_once
    render = {
        Phase.PENDING: challenge_card,
        Phase.SETTING: duel_sides.setting if at_once else _setting,
        Phase.GUESSING: duel_sides.guessing if at_once else _guessing,
        Phase.OVER: _final,
    }[game.duel.phase]
    return render(t, game)


def turns_page(t: Language, game: GameView, number: int | None) -> Post:
    title = f"⚔️ {t('All turns')}"
    return paging.page(t, title, _turn_list(t, game), number, partial(ids.AllTurns, game.id))


def _setting(t: Language, game: GameView) -> Post:
    duel = game.duel
    names = _names(t, game, duel.waiting_for[0])
    awaited = by_secret(
        duel.terms.rules,
        code=t("**{setter}** is choosing a code for {breaker}.", **names),
        codeword=t("**{setter}** is choosing a codeword for {breaker}.", **names),
    )
    text = lines(f"▶️ {awaited}", how_to_set(t, game), clock(t, game))
    buttons = [set_secret_button(t, game.id), button(t("Give up"), ids.GiveUp(game.id))]
    if not duel.turns:
        return card(lines(heading(t, game), text), buttons)
    last = duel.turns[-1]
    above = lines(heading(t, game), _played_by(t, game, last))
    below = f"{turn_result(t, game, last)}\n\n{text}"
    return targets.target_card(t, game.id, last.target, above, below, buttons, turn=duel.turn - 1)


def _guessing(t: Language, game: GameView) -> Post:
    duel = game.duel
    turn = duel.turns[-1]
    target, names = turn.target, _names(t, game, turn.setter)
    who = "▶️ " + by_secret(
        target.rules,
        code=t("**{breaker}** is breaking {setter}'s code.", **names),
        codeword=t("**{breaker}** is breaking {setter}'s codeword.", **names),
    )
    below = lines(targets.status(t, game, target, targets.scoring(t, target)), clock(t, game))
    buttons = [*targets.guess_buttons(t, game), button(t("Give up"), ids.GiveUp(game.id))]
    # The computer's whole turn passes between two boards, so the next one shows it.
    computers_turn = (
        duel.turns[-2] if duel.terms.level and turn.setter == CHALLENGED and duel.turn else None
    )
    recap = turn_result(t, game, computers_turn) + "\n" if computers_turn else None
    if start := targets.opening(t, target):
        if computers_turn:
            above = lines(heading(t, game), _played_by(t, game, computers_turn))
            below = lines(recap, who, start, below)
            return targets.target_card(
                t, game.id, computers_turn.target, above, below, buttons, turn=duel.turn - 1
            )
        who = lines(who, start)
    if computers_turn and isinstance(computers_turn.target, WordView):
        recap = lines(_played_by(t, game, computers_turn), in_order(computers_turn.target), recap)
    above = lines(heading(t, game), recap, who)
    return targets.target_card(t, game.id, target, above, below, buttons, turn=duel.turn)


def _final(t: Language, game: GameView) -> Post:
    duel = game.duel
    if not duel.accepted:
        return card(f"### ⚔️ {t('Challenge closed')}\n{verdict(t, game)}", colour=GREY)
    title = t(
        "{challenger} vs {opponent}",
        challenger=name_of(t, game, CHALLENGER),
        opponent=name_of(t, game, CHALLENGED),
    )
    title, result = f"### ⚔️ {title}", verdict(t, game)
    if duel.outcomes:
        score = final_score(t, game) if duel.stop else totals(t, game)
        result = lines(result, score, *map(small, _rating_lines(t, game)))
    text = lines(title, result)
    turns = _turn_list(t, game)
    kept = _ROOM_FOR_LAST_TURN * (1 + 2 * duel.terms.at_once)
    shown = paging.fitting(turns, paging.CARD_ROOM - paging.width(text) - kept)
    listed = lines(*turns[:shown], "…" if shown < len(turns) else None)
    text = lines(text, listed)
    buttons = []
    if all(seat.holder is not Holder.FORMER for seat in game.seats):
        buttons.append(button(t("Rematch"), ids.Rematch(game.id), style=ButtonStyle.primary))
    if turns and duel.terms.rules.has_solver:
        buttons.append(button(t("Review"), ids.Review(game.id)))
    if shown < len(turns):
        buttons.append(button(t("All turns"), ids.AllTurns(game.id)))
    colour = GREEN if duel.outcomes else GREY
    if duel.terms.at_once:  # two sides fill a phone's screen, so the result goes under them
        below = "\n\n".join(filter(None, [listed.lstrip(), result]))
        return duel_sides.with_last_round(t, game, title, below, buttons, colour)
    last = duel.turns[-1] if turns else None
    if (
        last
        and isinstance(last.target, WordView)
        and duel.terms.level
        and last.breaker == CHALLENGED
    ):
        trail = lines(_played_by(t, game, last), in_order(last.target))
        return card(f"{text}\n\n{trail}", buttons, colour)
    if (
        not last
        or not last.target.revealed
        or (last.target.solved and not isinstance(last.target, CodeView))
    ):
        return card(text, buttons, colour)  # the list of turns already shows the word
    above, number = f"{text}\n\n{_played_by(t, game, last)}", len(duel.turns) - 1
    return targets.target_card(
        t, game.id, last.target, above, "", buttons, turn=number, colour=colour
    )


def _turn_list(t: Language, game: GameView) -> list[str]:
    """Every turn that was guessed at, with its secret and points."""
    shown = {number: turn for number, turn in enumerate(game.duel.turns) if turn.target.revealed}
    return [
        lines(
            None
            if number % 2 and number - 1 in shown
            else f"\n**{t('Round {round}', round=round_of(number))}**",
            turn_result(t, game, turn),
        )
        for number, turn in shown.items()
    ]


def _names(t: Language, game: GameView, setter: int) -> dict[str, str]:
    return {"setter": name_of(t, game, setter), "breaker": name_of(t, game, other(setter))}


def _played_by(t: Language, game: GameView, turn: TurnView) -> str | None:
    return small(t("Last turn, played by {name}", name=name_of(t, game, turn.breaker)))


def _rating_lines(t: Language, game: GameView) -> list[str]:
    """The lines that give the players' new ratings, or say that the duel did not count."""
    if game.duel.stakes is Stakes.OVER_THE_LIMIT:
        return [stakes(t, game)]
    shown = []
    for number, seat in enumerate(game.seats):
        if seat.rating is not None:
            rating = f"{seat.rating} ({seat.rating_change:+})"
            fields = {"name": name_of(t, game, number), "rating": rating}
            if seat.provisional:
                shown.append(t("{name}: rating {rating}, provisional", **fields))
            else:
                shown.append(t("{name}: rating {rating}", **fields))
    return shown
