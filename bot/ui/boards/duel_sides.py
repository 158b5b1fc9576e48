"""The board of a duel that is played at once, with each player's side under their name."""

from functools import partial

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards import code_target, targets
from bot.ui.boards.duel_text import clock, heading, how_to_set, turn_result
from bot.ui.parts import paging
from bot.ui.parts.components import BLUE, Button, Post, button, card
from bot.ui.parts.menu import set_secret_button
from bot.ui.text.formatting import dotted, lines, name_of, small
from bot.ui.text.language import Language
from engine.games.duel_view import CHALLENGED, CHALLENGER, TurnView, other
from engine.kinds import Holder
from engine.targets.code import CodeView

MOST_SHOWN = 12
"""How many of a side's latest guesses the board shows, so that a phone has room for both."""


def setting(t: Language, game: GameView) -> Post:
    awaited = game.duel.waiting_for
    who = (
        "✍️ " + t("**{name}** is choosing a code.", name=name_of(t, game, seat))
        if seat in awaited
        else "✅ " + t("**{name}** has set a code.", name=name_of(t, game, seat))
        for seat in (CHALLENGER, CHALLENGED)
    )
    key = code_target.key(game.duel.terms.rules) if game.destination.is_bots_dm else None
    below = lines(*who, how_to_set(t, game), key, clock(t, game))
    buttons = [set_secret_button(t, game.id), button(t("Give up"), ids.GiveUp(game.id))]
    return with_last_round(t, game, heading(t, game), below, buttons)


def guessing(t: Language, game: GameView) -> Post:
    duel = game.duel
    playing = [turn for turn in _sides(game) if turn.points is None and _is_person(game, turn)]
    learners = [each for each in playing if game.seats[each.breaker].novice or not each.target.used]
    target = _code(learners[0]) if learners else None
    explained = [targets.opening(t, target), code_target.legend(t, target)] if target else []
    below = lines(
        f"🎯 {_to_win(t, game)}",
        code_target.key(duel.terms.rules),
        *map(small, explained),
        targets.typing_tip(t, game),
        clock(t, game),
    )
    buttons = [*targets.guess_buttons(t, game), button(t("Give up"), ids.GiveUp(game.id))]
    return with_last_round(t, game, heading(t, game), below, buttons)


def with_last_round(
    t: Language, game: GameView, above: str, below: str, buttons: list[Button], colour: int = BLUE
) -> Post:
    """A card with both sides of the latest round in the middle, if it has any to show."""
    shown = [each for each in _sides(game) if each.target.used or not game.over]
    text = lines(above.rstrip(), *(_side(t, game, each) for each in shown), below and f"\n{below}")
    if any(each.target.used > MOST_SHOWN for each in shown):
        buttons = [*buttons, targets.all_guesses_button(t, game.id, len(game.duel.turns) - 2)]
    return card(text, buttons, colour)


def guesses_page(t: Language, game: GameView, turn: int, number: int | None) -> Post:
    """Every guess of both sides in the round that begins with `turn`."""
    entries = [
        entry
        for each in game.duel.turns[turn : turn + 2]
        for entry in (f"### {name_of(t, game, each.breaker)}", *code_target.entries(_code(each)))
    ]
    to = partial(ids.AllGuesses, game.id, turn)
    return paging.page(t, t("All guesses"), entries, number, to)


def _sides(game: GameView) -> list[TurnView]:
    """The latest round's turns, in an order that stays. The computer's is the upper one."""
    turns = game.duel.turns[-2:]
    return sorted(turns, key=lambda turn: (_is_person(game, turn), turn.breaker))


def _side(t: Language, game: GameView, turn: TurnView) -> str:
    target, name = _code(turn), name_of(t, game, turn.breaker)
    guesses = code_target.latest(t, target, (), paging.CARD_ROOM, MOST_SHOWN)[0]
    if game.over:  # the list of turns below has the results
        return lines(f"### {name}", guesses)
    if turn.points is not None:
        return lines(f"### {name}", guesses, turn_result(t, game, turn))
    known = code_target.known(t, target) if _is_person(game, turn) else None
    title = dotted(name, t.plural("{count} guess left", "{count} guesses left", target.left or 0))
    return lines(f"### {title}", guesses, small(known and dotted(*known.splitlines())))


def _to_win(t: Language, game: GameView) -> str:
    """What decides the duel and, once one player has finished it, what the other needs."""
    duel = game.duel
    if need := duel.need:
        [seat] = duel.waiting_for
        name = name_of(t, game, seat)
        if need.is_ahead:
            return t("{name} is ahead, and wins by playing the round out.", name=name)
        if need.can_draw and not need.wins_within:
            return t("{name} can still draw, with the next guess.", name=name)
        if not need.wins_within:
            leader = name_of(t, game, other(seat))
            return t(
                "{leader} can't be caught now. {name} can play on, or give up.",
                leader=leader,
                name=name,
            )
        [used] = (each.target.used for each in duel.turns[-2:] if each.breaker == seat)
        if need.wins_within == used + 1:
            return t("{name} wins by breaking the code with the **next guess**.", name=name)
        more = need.wins_within - used
        return t(
            "{name} wins by breaking the code within **{count} more guesses**.",
            name=name,
            count=more,
        )
    if duel.terms.rounds > 1:
        return targets.scoring(t, duel.turns[-1].target)
    if duel.terms.rewards_speed:
        return t("Fewer guesses win. If they are equal, the quicker player wins.")
    return t("Fewer guesses win.")


def _is_person(game: GameView, turn: TurnView) -> bool:
    return game.seats[turn.breaker].holder is not Holder.COMPUTER


def _code(turn: TurnView) -> CodeView:
    assert isinstance(turn.target, CodeView)
    return turn.target
