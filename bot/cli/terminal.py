"""`codebreaker play`: the same games, from the same engine, in a terminal."""

import getpass
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from random import Random
from typing import TypeVar

from bot.settings import Settings
from engine.codes.digits import Mode
from engine.codes.scoring import Answer, Clue, Score
from engine.errors import Refusal
from engine.games.duel import Duel, challenge
from engine.games.duel_terms import DEFAULT_ROUNDS, Proposal, Terms, require_rounds
from engine.games.duel_view import CHALLENGED, TieBreak, round_of
from engine.games.solo import Solo
from engine.kinds import Kind, Outcome, Phase
from engine.targets import Rules, TargetView
from engine.targets.code import CodeRules, CodeView
from engine.targets.context import NO_CONTEXT, Context
from engine.targets.modes import GameDefaults, solo_rules
from engine.targets.word import WordMode
from engine.text import as_number
from engine.words.reading import suggested_allowance

T = TypeVar("T")

PLAYERS = ("Player 1", "Player 2")

# The marks are plain ASCII, which every console and pipe can show.
_MARKS = {Clue.CORRECT: "+", Clue.MISPLACED: "?", Clue.WRONG: "-"}


def play(
    game: str,
    digits: int | None,
    guesses: int | None,
    settings: Settings,
    random: Random | None = None,
) -> None:
    """Play until the player has had enough, or input ends."""
    if game == "duel":
        kind = WordMode.FREE if digits is None else Mode.SCORE
        terms = Proposal(kind, guesses=guesses, digits=digits).terms(
            GameDefaults(), against_computer=False
        )
        one_game = partial(_duel, terms)
    else:
        mode = WordMode.DICTIONARY if game == "word" else Mode(game)
        rules = solo_rules(mode, digits, guesses, GameDefaults(settings.digits, settings.guesses))
        one_game = partial(_solo, rules, random)
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has no readline, and edits lines by itself
            import_module("readline")
    print("Welcome to Codebreaker! Ctrl-C leaves at any time.")
    try:
        one_game()
        while _ask("Play again? (y/n) ", _yes_or_no):
            one_game()
        print("Thanks for playing!")
    except (EOFError, KeyboardInterrupt):
        print()


def _solo(rules: Rules, random: Random | None) -> None:
    game = Solo.begin(Kind.SOLO, rules, Context(random=random) if random else NO_CONTEXT)
    limit = f"You have {rules.guesses} guesses." if rules.guesses else "Guess as often as you like."
    if isinstance(rules, CodeRules):
        shape = f"{rules.digits} different digits, and may start with 0"
        if rules.mode is Mode.PEGS:
            shape = "four pegs, each 1 to 6, and they may repeat"
        print(f"\nMy code is {shape}. {limit}")
        print(_legend(rules))
    else:
        print(f"\nMy word is an everyday one. {limit}\n{_legend(rules)}")
        print(_latest(game.view().target))
    while game.phase is not Phase.OVER:
        game = _ask(_guess_prompt(game.view().target), partial(game.guess, 0))
        print(_latest(game.view().target))
    end = game.view().target
    if end.solved:
        print(f"You win! Guesses: {end.used}. Points: {game.points}.")
    else:
        print(
            f"Game over. The {'code' if isinstance(end, CodeView) else 'word'} was {end.revealed}."
        )


def _duel(terms: Terms) -> None:
    print("\nIn each round you both set a secret and break the other's. Most points wins.")
    print(_legend(terms.rules))
    rounds = _ask(f"How many rounds? [{DEFAULT_ROUNDS}] ", _rounds)
    duel = challenge(replace(terms, rounds=rounds, at_once=False)).accept(CHALLENGED)
    while duel.phase is not Phase.OVER:
        turn = duel.turn
        print(f"\nRound {round_of(turn)} of {rounds}")
        duel = _break_secret(_set_secret(duel))
        if round_of(duel.turn) > round_of(turn):
            totals = (f"{name}: {duel.total(seat)}" for seat, name in enumerate(PLAYERS))
            print(f"Totals after round {round_of(turn)}: {', '.join(totals)}")
    assert duel.outcomes
    if Outcome.WIN in duel.outcomes:
        winner = PLAYERS[duel.outcomes.index(Outcome.WIN)]
        match duel.view().tie_break:
            case TieBreak.MORE_BROKEN:
                print(f"The points are equal, but {winner} broke more secrets.")
            case TieBreak.FEWER_GUESSES:
                print(f"The points are equal, but {winner} needed fewer guesses.")
            case TieBreak.FIRST | None:
                pass
        print(f"Game over. {winner} wins!")
    else:
        print("Game over. It's a draw!")


def _set_secret(duel: Duel) -> Duel:
    [seat] = duel.waiting_for
    rules = duel.terms.rules
    what = f"code of {rules.digits} digits" if isinstance(rules, CodeRules) else "codeword"
    prompt = f"{PLAYERS[seat]}, type your {what} (it stays hidden): "
    duel = _ask(prompt, partial(duel.set_secret, seat), hidden=True)
    if word := duel.draft:
        fair = str(suggested_allowance(word))
        prompt = f"How many guesses do you allow? [{fair}] "
        return _ask(prompt, lambda text: duel.set_secret(seat, word, text.strip() or fair))
    return duel


def _break_secret(duel: Duel) -> Duel:
    [seat], number = duel.waiting_for, duel.turn
    turn = duel.view().turns[number]
    print(f"{PLAYERS[seat]}, your turn to guess.")
    if not isinstance(turn.target, CodeView):
        print(_latest(turn.target))
    while turn.points is None:
        duel = _ask(_guess_prompt(turn.target), partial(duel.guess, seat))
        turn = duel.view().turns[number]
        print(_latest(turn.target))
    how = "Broken!" if turn.target.solved else "Out of guesses."
    print(f"{how} It was {turn.target.revealed}. {PLAYERS[seat]} gets {turn.points} points.")
    return duel


def _legend(rules: Rules) -> str:
    match rules.mode:
        case Mode.SCORE:
            return (
                "A score of 2.1 means 2 digits in the right place, and 1 more in the wrong place."
            )
        case Mode.CLUES:
            return "Each digit gets a clue: + right place, ? wrong place, - not in the code."
        case Mode.PEGS:
            return "A score of 2.1 means 2 pegs in the right place, and 1 more in the wrong place."
        case WordMode.DICTIONARY | WordMode.FREE:
            return "Guess a letter or the whole word; each counts."


def _guess_prompt(target: TargetView) -> str:
    left = "" if target.left is None else f" ({target.left} left)"
    return f"Guess {target.used + 1}{left}: "


def _latest(target: TargetView) -> str:
    if isinstance(target, CodeView):
        guess, answer = target.history[-1]
        return f"  {guess}  {_answer(answer)}"
    misses = f"   misses: {', '.join(target.misses)}" if target.misses else ""
    return f"  {' '.join(target.pattern)}{misses}"


def _answer(answer: Answer) -> str:
    return str(answer) if isinstance(answer, Score) else " ".join(_MARKS[clue] for clue in answer)


def _ask(prompt: str, take: Callable[[str], T], *, hidden: bool = False) -> T:
    """Ask until `take` accepts the answer."""
    # getpass reads the terminal even when input is piped, so it is only for typed input.
    read = getpass.getpass if hidden and sys.stdin.isatty() else input
    while True:
        text = read(prompt)
        if not sys.stdin.isatty():
            print()
        try:
            return take(text)
        except Refusal as refusal:
            print(f"  {refusal}")


def _rounds(text: str) -> int:
    rounds = (as_number(text) or 0) if text.strip() else DEFAULT_ROUNDS
    require_rounds(rounds)
    return rounds


def _yes_or_no(text: str) -> bool:
    answer = text.strip().lower()
    if answer not in ("y", "yes", "n", "no"):
        raise Refusal("Type y or n.")
    return answer.startswith("y")
