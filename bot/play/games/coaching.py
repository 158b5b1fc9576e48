"""Gathering what the solver needs for a hint, a review or an explanation."""

from collections.abc import Container
from dataclasses import dataclass, replace

from bot.play import lifecycle, lookup, which
from bot.play.runner import Actor, Tx
from bot.play.views import view_of
from engine.advice import Review
from engine.codes.digits import Mode
from engine.deduction import Puzzle, as_puzzle
from engine.deduction.findings import scores
from engine.errors import Refusal
from engine.games.solo import Solo
from engine.kinds import Holder
from engine.phrases import N_
from engine.targets import TargetView
from engine.targets.code import CodeView
from engine.targets.word import WordView
from engine.words.screen import MASK


@dataclass(frozen=True, slots=True)
class Reviewable:
    """A finished target to review. In a duel or a race, it is `round` of the player's `rounds`."""

    game_id: int
    target: TargetView
    round: int = 0
    rounds: tuple[int, ...] = ()
    turn: int = 0
    computers: bool = False
    """Whether the guesses are the computer's."""
    other_side: bool = False
    """Whether there are both a player's and the computer's guesses to review."""
    blocked_words: Container[str] = ()
    played: TargetView | None = None
    """The target as it was played, for the solver. In `target`, wrong words may be masked."""
    followed_hints: Container[int] = ()
    """The numbers, from 1, of the guesses that a hint had just suggested."""

    def masked(self, found: Review) -> Review:
        """The solver's review with the guesses as `target` shows them."""
        if not isinstance(self.target, WordView):
            return found
        steps = (
            replace(step, guess=shown) if MASK in shown else step
            for step, shown in zip(found.guesses, self.target.guesses, strict=False)
        )
        return replace(found, guesses=tuple(steps))


@dataclass(frozen=True, slots=True)
class Hintable:
    """What the solver needs for a hint in a game in play."""

    game_id: int
    target: TargetView
    blocked_words: Container[str]
    costs_points: bool


def before_hint(tx: Tx, actor: Actor, game_id: int | None) -> Hintable:
    """Find the game that a hint is for, or refuse if the actor may not have one."""
    game, _ = lookup.game_and_seat(tx, actor, game_id or which.for_hint(tx, actor))
    game.state.take_hint()  # raises if the game allows no hints
    solo = lookup.state_of(game, Solo)
    screen = tx.context(game).screen(solo.rules.language)
    return Hintable(game.id, solo.target.view(), screen, solo.hint_costs_points)


def charge_hint(tx: Tx, game_id: int, made: int, guess: str) -> None:
    """Record the hint that suggested `guess` after `made` guesses.

    Called after delivery, so that a lost hint costs nothing.
    """
    game = lookup.find(tx, game_id)
    if game and not game.over:
        solo = lookup.state_of(game, Solo)
        if (hinted := solo.with_suggestion(made, guess)) != solo:
            lifecycle.save(tx, game, hinted, unseen=hinted.hinted == solo.hinted)


def before_review(
    tx: Tx, actor: Actor, game_id: int, wanted_round: int = 0, computers: bool = False
) -> Reviewable:
    """The actor's or the computer's guesses in a round of a finished game, by default the last."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    if not game.over:
        raise Refusal("A review is for a finished game. Play this one to its end first.")
    holders = [each.holder for each in game.seats]
    shown, others = game.state.played_by(seat), {}
    if Holder.COMPUTER in holders:
        others = dict(game.state.played_by(holders.index(Holder.COMPUTER)))
    if computers := bool(others) and (computers or not shown):
        shown, others = others, dict(shown)
    if not shown:
        raise lookup.Bystander(
            game, N_("You made no guess in that game, so there is nothing to review.")
        )
    chosen = wanted_round if wanted_round in shown else max(shown)
    turn, target = shown[chosen]
    if not target.rules.has_solver:
        raise Refusal(
            "Any letters were legal in that game, so I can't say what would have been better."
        )
    screen, public = tx.context(game).screen(target.rules.language), view_of(tx, game).state
    if isinstance(target, WordView) and not screen.shows_codeword(target.revealed or ""):
        raise Refusal("That game's word has been blocked since, so I can't go through it.")
    if game.state.hides_secret(turn):
        raise Refusal("That duel was called off and its words are hidden, so I can't review it.")
    readable = public.target_of(turn) if public.guessers else target
    sides = computers, bool(others)
    hints = game.state.followed_hints if isinstance(game.state, Solo) else ()
    return Reviewable(game_id, readable, chosen, tuple(shown), turn, *sides, screen, target, hints)


def to_explain(tx: Tx, actor: Actor, game_id: int, wanted_round: int) -> Puzzle:
    """The actor's guesses at a code that they did not break, as a puzzle."""
    if puzzle := missed_puzzle(before_review(tx, actor, game_id, wanted_round).target):
        return puzzle
    raise Refusal("There is nothing to explain in that game.")


def missed_puzzle(target: TargetView) -> Puzzle | None:
    """A finished target as a puzzle, if it was not broken although its scores left one code."""
    if isinstance(target, CodeView) and target.rules.mode is Mode.SCORE and not target.solved:
        return as_puzzle(scores(target.history))
    return None
