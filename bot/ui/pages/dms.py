"""The answers to a DM that made no move: a question, a refusal, or the menu."""

from collections.abc import Container
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.play.games.dms import Choice, NotTaken, WhichMeaning
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.pages import questions
from bot.ui.pages.secrets import ServerName, opponent_and_place
from bot.ui.parts.components import Button, Post, button, flattened, note, note_in_rows
from bot.ui.parts.menu import Entry, menu
from bot.ui.text.formatting import dotted, guesses, lines, raw_name, small
from bot.ui.text.labels import kind_name
from bot.ui.text.language import Language
from bot.ui.text.names import escape, plain
from engine.games.typed import SAME_CODEWORD
from engine.kinds import Kind, Phase

MOST_CHOICES = 6
"""The most meanings that are offered for a DM. With the longest names, no more would fit."""
_MOST_REFUSALS = 2


def nothing_waits(t: Language, offered: Container[Entry]) -> Post:
    text, rows = menu(t, offered)
    hello = t("I'm not waiting for a secret or a guess in this DM. Tap a game to play here.")
    elsewhere = t("Guess at a server's game in its channel. `/games` has the links.")
    return note_in_rows(lines(hello, text, small(elsewhere)), *rows)


def not_taken(t: Language, refused: NotTaken, offered: Container[Entry]) -> Post:
    """Word a refusal, under the name of the game that gave it."""
    game, named = refused.game, _heading(t, refused.game)
    if game.private and game.state.phase is Phase.RESTING:  # a puzzle that has been solved
        onward = button(t.within("puzzle", "Next"), ids.NextPuzzle(game.id), ButtonStyle.primary)
        return note(named + t("You have solved that one. Press **Next** for another."), onward)
    if refused.is_command and not game.over:
        return note(named + t("Do you need help, or want to stop?"), *_ways_out(t, game))
    post = questions.refusal(t, refused.why, offered, ids.OnGame(game.id))
    stands = refused.stands and t("Your secret is still `{secret}`.", secret=refused.stands)
    return replace(post, content=lines(f"{named}{post.content}", stands, _link(game)))


def which_meaning(
    t: Language, asked: WhichMeaning, message_id: int, edit: int, server_name: ServerName
) -> Post:
    """Ask what a message means, with a button for each possible meaning."""
    refused = asked.refused[:_MOST_REFUSALS]
    choices = asked.choices[: MOST_CHOICES - len(refused)]
    games = {choice.game.id: choice.game for choice in choices}
    why_not = lines(
        *(lines(f"⚠️ {_heading(t, r.game)}{t.phrase(r.why.phrase)}", _link(r.game)) for r in refused)
    )

    def pick(label: str, choice: Choice) -> Button:
        meaning = choice.turn, choice.wants, choice.word
        asks = ids.PickMeaning(choice.game.id, message_id, *meaning, edit, choice.secrets_given)
        return button(label, asks, ButtonStyle.primary)

    if len(games) > 1:
        numbered = list(enumerate(choices, start=1))
        text = lines(
            why_not,
            t("That fits more than one of your games. Which do you mean?"),
            *(f"{number}. {_described(t, each, server_name)}" for number, each in numbered),
            small(t("You can also use Reply on my message about a game.")),
        )
        return note(text, *(pick(f"{n}. {_game_name(t, each.game)}", each) for n, each in numbered))
    [game], choice = games.values(), choices[0]
    if len(choices) > 1 or choice.word == SAME_CODEWORD:
        text = lines(why_not, _heading(t, game) + t("What did you mean? Tap it, or type it again."))
        return note(text, *(pick(_secret_label(t, each), each) for each in choices))
    text, label = _confirmation(t, choice)
    return note(lines(why_not, _heading(t, game) + text), pick(label, choice), *_ways_out(t, game))


def _confirmation(t: Language, choice: Choice) -> tuple[str, str]:
    """The question about a message's only meaning, and the label of the button that says yes."""
    if choice.secret is None:
        return t("Did you mean that as a guess?"), t("Use as guess")
    secret = choice.secret.text
    if choice.replaces not in (None, secret):
        return t(
            "Replace your secret `{old}` with `{secret}`?", old=choice.replaces, secret=secret
        ), t("Replace")
    if secret.isdecimal():
        return t("Did you mean `{secret}` as your code?", secret=secret), t("Use as code")
    return t("Did you mean `{secret}` as your codeword?", secret=secret), t("Use as codeword")


def _ways_out(t: Language, game: GameView) -> list[Button]:
    topic = {Kind.DUEL: "duels", Kind.PUZZLE: "puzzles"}.get(game.kind, "solo")
    return [button(t("Help"), ids.Help(topic)), button(t("Give up"), ids.GiveUp(game.id))]


def _link(game: GameView) -> str | None:
    """The address of a game's board, if that is in a server's channel and awaits a guess."""
    is_there = game.destination.in_server and game.state.phase is Phase.GUESSING
    return game.destination.link(game.board_id) if is_there else None


def game_of(message: discord.Message) -> int | None:
    """The game that one of the bot's messages is about, if its buttons name just one."""
    components = flattened(each.to_dict() for each in message.components)
    asked = (ids.parse(each.get("custom_id", "")) for each in components)
    named = {each.game_id for each in asked if isinstance(each, ids.OnGame) and each.game_id}
    return named.pop() if len(named) == 1 else None


def _heading(t: Language, game: GameView) -> str:
    """The start of a line that says which game it is about."""
    return f"**{escape(_game_name(t, game), 100)}** · "


def _game_name(t: Language, game: GameView) -> str:
    """Name one of a player's games in plain text: a duel by its players, any other by its kind."""
    if len(game.seats) == 1:
        return kind_name(t, game.kind)
    return t(
        "{challenger} vs {opponent}",
        challenger=plain(raw_name(t, game, 0), 24),
        opponent=plain(raw_name(t, game, 1), 24),
    )


def _described(t: Language, choice: Choice, server_name: ServerName) -> str:
    if choice.secret is None:
        return t("A guess: {game}", game=escape(_game_name(t, choice.game), 100))
    where = opponent_and_place(t, choice.game, choice.seat, server_name)
    text, allowance = choice.secret.text, choice.secret.allowance
    secret = t("The secret `{secret}`, for {opponent} in {place}", secret=text, **where)
    return dotted(secret, guesses(t, allowance) if allowance else None)


def _secret_label(t: Language, choice: Choice) -> str:
    assert choice.secret
    text, allowance = choice.secret.text, choice.secret.allowance
    kept = t("Keep {secret}", secret=text) if choice.word == SAME_CODEWORD else text
    return dotted(kept, guesses(t, allowance) if allowance else None)
