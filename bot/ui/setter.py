"""What the setter of a secret is told, in private."""

from collections.abc import Callable

import discord
from discord import ButtonStyle

from bot.play.setting import Receipt, WhichDuel
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.duel_words import secret_noun
from bot.ui.ids import Action
from bot.ui.parts import Button, Post, button, note
from bot.ui.words import count, escape, lines, name_of, plain, raw_name, when
from engine.digits import ALLOWANCES
from engine.duel import other, round_of
from engine.words import WORD_LENGTHS, suggested_allowance

LISTED_DUELS = 10

ServerName = Callable[[int], str]


def prompt(game: GameView, server_name: ServerName) -> Post:
    duel, terms = game.duel, game.duel.terms
    if terms.rules:
        ask = f"Type your secret code: {terms.digits} different digits."
    else:
        ask = f"Type your codeword: {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters."
        if terms.guesses is None:
            ask += " You can add the number of guesses you allow after it."
    text = lines(
        f"🔐 Your duel with {_where(game, server_name)}, round {round_of(duel.turn)}.",
        ask,
        f"-# Time is up {when(game.deadline)}.",
    )
    return note(text, _set_secret(game))


def receipt(stored: Receipt, server_name: ServerName) -> Post:
    game, secret = stored.game, stored.secret
    saved = f"✅ Your {secret_noun(game.duel.terms)} for {_where(game, server_name)} is "
    saved += f"`{secret.text}`"
    if secret.allowance is None:
        text = (
            f"{saved}.\nHow many guesses do you allow? Type a number from {ALLOWANCES[0]} to "
            f"{ALLOWANCES[-1]}. I suggest **{suggested_allowance(secret.text)}**."
        )
    else:
        text = f"{saved}, with {count(secret.allowance, 'guess')}."
    if game.duel.terms.level:
        return note(f"{text} I break it from the answers alone, without peeking.")
    replace = "-# Until the first guess, you can replace it with Set secret."
    return note(lines(text, replace), _set_secret(game))


def late_receipt() -> Post:
    return note("✅ I got your secret. That turn is over by now; the channel shows how it went.")


def which_duel(choice: WhichDuel, message_id: int, server_name: ServerName) -> Post:
    """The buttons name the DM, not its text, as the secret must not be in a component id."""
    listed = list(enumerate(choice.games[:LISTED_DUELS], start=1))
    text = lines(
        "You owe more than one secret. Which duel is that for?",
        *(f"{number}. {_where(game, server_name)}" for number, game in listed),
        "-# You can also use Reply on my message about a duel.",
    )
    buttons = (
        button(
            f"{number}. {plain(raw_name(game, other(game.duel.setter)))}",
            Action.PICK_DUEL,
            game.id,
            message_id,
        )
        for number, game in listed
    )
    return note(text, *buttons)


def duel_of(message: discord.Message) -> int | None:
    """The duel that a prompt or a receipt is about, read from its Set secret button."""
    for row in message.components:
        for item in getattr(row, "children", ()):
            action, arguments = ids.parse(getattr(item, "custom_id", None) or "") or (None, [])
            if action is Action.OPEN_SECRET:
                return int(arguments[0])
    return None


def _where(game: GameView, server_name: ServerName) -> str:
    opponent = name_of(game, other(game.duel.setter))
    return f"**{opponent}** on **{escape(server_name(game.server_id))}** (<#{game.channel_id}>)"


def _set_secret(game: GameView) -> Button:
    return button("Set secret", Action.OPEN_SECRET, game.id, style=ButtonStyle.primary)
