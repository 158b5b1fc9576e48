"""The board of a duel, from the challenge card to the final score."""

import string

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui.duel_words import secret_noun, totals, turn_result, verdict
from bot.ui.ids import Action
from bot.ui.parts import GOLD, GREEN, GREY, Button, Post, button, card
from bot.ui.words import code_status, count, guess_lines, lines, name_of, when
from engine.duel import CHALLENGED, CHALLENGER, TurnView, other, round_of
from engine.games import MINUTE, Phase
from engine.puzzles import CodeView, WordView
from engine.standings import DUELS_COUNTED_A_DAY, is_provisional
from engine.terms import DuelGame, Terms

SHOWN_WRONG_WORDS = 10
LONGEST_HEADLINE = 11
"""The most letters that fit across a phone in large type."""


def duel_board(game: GameView) -> Post:
    render = {
        Phase.PENDING: _challenge,
        Phase.SETTING: _setting,
        Phase.GUESSING: _guessing,
        Phase.OVER: _final,
    }[game.duel.phase]
    return render(game)


def _challenge(game: GameView) -> Post:
    terms = game.duel.terms
    hours, minutes = divmod(terms.pace.seconds // MINUTE, 60)
    time = count(hours, "hour") if hours else count(minutes, "minute")
    text = lines(
        f"### ⚔️ {name_of(game, CHALLENGER)} challenges {name_of(game, CHALLENGED)}",
        f"<@{game.seats[CHALLENGED].user_id}>, you each set a {secret_noun(terms)} and break the "
        f"other's. {name_of(game, game.duel.setter)} sets first.",
        *(f"- {term}" for term in _terms(terms)),
        f"- {count(terms.rounds, 'round')}, {time} a move",
        f"\n-# Expires {when(game.deadline)}. The challenger can cancel with Decline.",
    )
    buttons = [
        button("Accept", Action.ACCEPT, game.id, style=ButtonStyle.success),
        button("Decline", Action.DECLINE, game.id),
    ]
    return card(text, buttons, GOLD)


def _terms(terms: Terms) -> list[str]:
    if terms.game is DuelGame.WORDS:
        game = "Words: any letters are legal, real word or not"
    else:
        answer = "a score" if terms.game is DuelGame.SCORE else "a clue per position"
        game = f"Codes of {terms.digits} different digits, answered with {answer}"
    if terms.guesses is None:
        return [
            game,
            "The setter picks the number of guesses. Only a fixed number is rated",
        ]
    return [game, f"{count(terms.guesses, 'guess')} each, fixed, so this duel is rated"]


def _setting(game: GameView) -> Post:
    duel = game.duel
    setter = name_of(game, duel.setter)
    how = "Answer my DM, or press **Set secret**."
    if game.dm_failed:
        how = f"I couldn't send {setter} a DM. Press **Set secret** instead; it is just as private."
    text = lines(
        _heading(game),
        *(_recap(game, turn) for turn in duel.turns[-1:]),
        f"▶️ **{setter}** sets a {secret_noun(duel.terms)} for {name_of(game, other(duel.setter))}.",
        how,
        f"-# Time is up {when(game.deadline)}.",
    )
    set_secret = button("Set secret", Action.OPEN_SECRET, game.id, style=ButtonStyle.primary)
    return card(text, [set_secret, button("Give up", Action.GIVE_UP, game.id)])


def _guessing(game: GameView) -> Post:
    duel = game.duel
    turn = duel.turns[-1]
    puzzle = turn.puzzle
    # The computer's whole turn passes between two boards, so the next one shows it.
    after_computer = duel.terms.level and turn.setter == CHALLENGED and not puzzle.used
    text = lines(
        _heading(game),
        *(_recap(game, earlier) for earlier in duel.turns[-2:-1] if after_computer),
        f"▶️ **{name_of(game, turn.breaker)}** is breaking "
        f"{name_of(game, turn.setter)}'s {secret_noun(duel.terms)}.",
        _word_in_play(puzzle) if isinstance(puzzle, WordView) else _code_in_play(puzzle),
        f"-# Time is up {when(game.deadline)}.",
    )
    buttons = [
        *(_keyboard(game.id, puzzle) if isinstance(puzzle, WordView) else []),
        button("Guess", Action.OPEN_GUESS, game.id, style=ButtonStyle.primary),
        button("Give up", Action.GIVE_UP, game.id),
    ]
    return card(text, buttons)


def _final(game: GameView) -> Post:
    duel = game.duel
    if not duel.accepted:
        return card(f"### ⚔️ No duel\n{verdict(game)}", colour=GREY)
    text = lines(
        f"### ⚔️ {name_of(game, CHALLENGER)} vs {name_of(game, CHALLENGED)}",
        *(_recap(game, turn) for turn in duel.turns[-1:] if turn.puzzle.revealed),
        verdict(game),
        totals(game) if duel.outcomes else None,
        *_standing(game),
    )
    buttons = [button("Rematch", Action.REMATCH, game.id, style=ButtonStyle.primary)]
    if duel.terms.rules and any(turn.puzzle.used for turn in duel.turns):
        buttons.append(button("Review", Action.REVIEW, game.id))
    return card(text, buttons, GREEN if duel.outcomes else GREY)


def _heading(game: GameView) -> str:
    terms = game.duel.terms
    level = f" · {terms.level}" if terms.level else ""
    return f"### ⚔️ Round {round_of(game.duel.turn)} of {terms.rounds}{level}\n{totals(game)}\n"


def _recap(game: GameView, turn: TurnView) -> str:
    puzzle = turn.puzzle
    shown = guess_lines(puzzle) if isinstance(puzzle, CodeView) else _pattern(puzzle)
    whose = f"-# Last turn, played by {name_of(game, turn.breaker)}"
    return f"{lines(whose, shown, turn_result(game, turn))}\n"


def _code_in_play(puzzle: CodeView) -> str:
    start = f"It is {puzzle.rules.digits} different digits. Press **Guess** or use `/guess`."
    return lines(guess_lines(puzzle) or start, code_status(puzzle))


def _word_in_play(puzzle: WordView) -> str:
    letters = [miss.upper() for miss in puzzle.misses if len(miss) == 1]
    words = [miss for miss in puzzle.misses if len(miss) > 1]
    if len(words) > SHOWN_WRONG_WORDS:
        words = ["…", *words[-SHOWN_WRONG_WORDS:]]
    # Always the same lines, so that the keys do not move under the player's thumb.
    return lines(
        ("## " if len(puzzle.pattern) <= LONGEST_HEADLINE else "") + _pattern(puzzle),
        f"Misses: {', '.join(letters + words) or 'none'}",
        f"**{count(puzzle.left, 'guess')} left** · {count(len(puzzle.pattern), 'letter')}",
        "-# Tap a letter, or **Guess** the whole word. Every guess counts, hit or miss.",
    )


def _pattern(puzzle: WordView) -> str:
    return f"`{' '.join(puzzle.pattern)}`"


def _keyboard(game_id: int, puzzle: WordView) -> list[Button]:
    keys = []
    for letter in string.ascii_lowercase:
        used = letter in puzzle.guesses
        style = ButtonStyle.secondary
        if used:
            style = ButtonStyle.danger if letter in puzzle.misses else ButtonStyle.success
        keys.append(
            button(letter.upper(), Action.PLAY_GUESS, game_id, letter, style=style, disabled=used)
        )
    return keys


def _standing(game: GameView) -> list[str]:
    """What the duel did on the leaderboards."""
    if game.duel.outcomes is None or game.duel.terms.level:
        return []
    if not any(seat.counted for seat in game.seats):
        return [f"-# Off the leaderboards: only {DUELS_COUNTED_A_DAY} duels a day count per pair."]
    return [
        f"-# {name_of(game, number)}: rating {seat.rating} ({seat.rating_change:+})"
        + (", provisional" if is_provisional(seat.rated_duels) else "")
        for number, seat in enumerate(game.seats)
        if seat.rating is not None
    ]
