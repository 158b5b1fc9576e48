"""The board of a solo, team or daily game."""

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui.ids import Action
from bot.ui.parts import BLUE, GREEN, GREY, RED, Button, Post, button, card
from bot.ui.words import code_status, count, day_name, guess_lines, lines, name_of, raw_name, when
from engine.games import Kind, Stop


def solo_board(game: GameView) -> Post:
    puzzle = game.solo.puzzle
    guessers = [raw_name(game, seat) for seat in game.solo.guessers if game.kind is Kind.TEAM]
    text = lines(
        f"### {_title(game)}",
        None if puzzle.used or game.over else _greeting(game),
        guess_lines(puzzle, guessers),
        _ending(game) if game.over else code_status(puzzle),
        _footnote(game),
    )
    return card(text, _buttons(game), _colour(game))


def _title(game: GameView) -> str:
    if game.day:
        return f"📅 Daily code · {day_name(game.day)}"
    digits = f"{game.solo.puzzle.rules.digits} digits"
    if game.kind is Kind.TEAM:
        return f"🤝 Team game · {digits}"
    return f"🔐 {name_of(game, 0)} · {digits}"


def _greeting(game: GameView) -> str:
    digits = game.solo.puzzle.rules.digits
    who = "everybody" if game.kind is Kind.TEAM else name_of(game, 0)
    how = {
        Kind.SOLO: "Press **Guess** or use `/guess` to break it.",
        Kind.TEAM: "Anybody here can press **Guess**. Take turns!",
        Kind.DAILY: "The whole server has the same code, and one attempt each. Press **Guess**.",
    }[game.kind]
    return f"Hi {who}! My code is {digits} different digits, and may start with 0. {how}"


def _ending(game: GameView) -> str:
    solo, puzzle = game.solo, game.solo.puzzle
    if puzzle.solved:
        points = f" · **{count(solo.points, 'point')}**" if game.kind is Kind.SOLO else ""
        return f"🎉 **You win!** {count(puzzle.used, 'guess')}{points}"
    why = {
        None: "No guesses are left.",
        Stop.GAVE_UP: "It was given up." if game.kind is Kind.TEAM else "You gave up.",
        Stop.TIMED_OUT: "Time ran out.",
        Stop.CALLED_OFF: "It was called off, with no result.",
    }[solo.stop]
    return f"**Game over.** {why} The code was `{puzzle.revealed}`."


def _footnote(game: GameView) -> str | None:
    if game.kind is Kind.DAILY:
        if game.over:
            return f"🔥 Streak: {count(game.streak, 'day')}\n-# Keep the code to yourself!"
        return (
            f"-# Only you see this. `/daily` brings it back until it closes {when(game.deadline)}."
        )
    if game.solo.hinted:
        cost = ", so this game earns no points" if game.kind is Kind.SOLO else ""
        return f"-# 💡 A hint was used{cost}."
    if game.kind is Kind.SOLO and not game.over and not game.solo.puzzle.used:
        return "-# A game with a hint earns no points."
    return None


def _buttons(game: GameView) -> list[Button]:
    daily = game.kind is Kind.DAILY
    if game.over:
        again = button("Play again", Action.PLAY_AGAIN, game.id, style=ButtonStyle.primary)
        review = [button("Review", Action.REVIEW, game.id)] if game.solo.puzzle.used else []
        return review if daily else [again, *review]
    guess = button("Guess", Action.OPEN_GUESS, game.id, style=ButtonStyle.primary)
    if daily:
        return [guess]
    return [guess, button("Hint", Action.HINT, game.id), button("Give up", Action.GIVE_UP, game.id)]


def _colour(game: GameView) -> int:
    if not game.over:
        return BLUE
    if game.solo.puzzle.solved:
        return GREEN
    return GREY if game.solo.stop else RED
