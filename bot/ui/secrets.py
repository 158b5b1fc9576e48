"""What the setter of a secret is told, in private."""

from collections.abc import Callable

import discord
from discord import ButtonStyle

from bot.play.games.secrets import Receipt, WhichDuel
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.code_target import key
from bot.ui.formatting import lines, name_of, raw_name, small, when
from bot.ui.language import Language
from bot.ui.names import escape, plain
from bot.ui.parts import Button, Post, button, note
from bot.ui.targets import by_secret, secret_shape
from engine.codes.digits import ALLOWANCES
from engine.games.duel_view import other, round_of
from engine.words.reading import suggested_allowance

LISTED_DUELS = 10

ServerName = Callable[[int], str | None]


def prompt(t: Language, game: GameView, server_name: ServerName) -> Post:
    rules = game.duel.terms.rules
    ask = by_secret(rules, code=t("Type your secret code."), codeword=t("Type your codeword."))
    ask += f" {secret_shape(t, rules)}"
    ask = lines(ask, key(rules))
    if rules.guesses is None:
        ask += " " + t("You can add how many guesses you allow, as in `banana 9`.")
    heading = t(
        "Your duel with {opponent} in {place}, round {round}.",
        round=round_of(game.duel.turn),
        **_where(t, game, server_name),
    )
    text = lines(f"🔐 {heading}", ask, small(t("Deadline: {when}", when=when(game.deadline))))
    return note(text, set_secret_button(t, game))


def receipt(t: Language, stored: Receipt, server_name: ServerName) -> Post:
    game, secret = stored.game, stored.secret
    fields = {"secret": secret.text, **_where(t, game, server_name)}
    if secret.allowance is None:
        text = lines(
            t("Your codeword for {opponent} in {place} is `{secret}`.", **fields),
            t(
                "How many guesses do you allow? Type a number from {least} to {most}. "
                "I suggest **{suggested}**.",
                least=ALLOWANCES[0],
                most=ALLOWANCES[-1],
                suggested=suggested_allowance(secret.text),
            ),
        )
    else:
        text = by_secret(
            game.duel.terms.rules,
            code=t.plural(
                "Your code for {opponent} in {place} is `{secret}`, with {count} guess.",
                "Your code for {opponent} in {place} is `{secret}`, with {count} guesses.",
                secret.allowance,
                **fields,
            ),
            codeword=t.plural(
                "Your codeword for {opponent} in {place} is `{secret}`, with {count} guess.",
                "Your codeword for {opponent} in {place} is `{secret}`, with {count} guesses.",
                secret.allowance,
                **fields,
            ),
        )
    if game.duel.terms.level:
        return note(f"✅ {text} {t('No peeking: I see only the answers to my guesses.')}")
    replace = small(t("Until the first guess, you can replace it with **Set secret**."))
    return note(lines(f"✅ {text}", replace), set_secret_button(t, game))


def late_receipt(t: Language) -> Post:
    return note(
        "✅ " + t("I got your secret. That turn is over by now; the channel shows how it went.")
    )


def which_duel(t: Language, choice: WhichDuel, message_id: int, server_name: ServerName) -> Post:
    """The buttons name the DM, not its text, as the secret must not be in a component id."""
    if len(choice.games) == 1:
        return _really(t, choice.games[0], message_id)
    listed = list(enumerate(choice.games[:LISTED_DUELS], start=1))
    text = lines(
        t("You owe more than one secret. Which duel is that for?"),
        *(
            f"{number}. " + t("{opponent} in {place}", **_where(t, game, server_name))
            for number, game in listed
        ),
        small(t("You can also use Reply on my message about a duel.")),
    )
    buttons = (
        button(
            f"{number}. {plain(raw_name(t, game, other(game.duel.setter)))}",
            ids.PickDuel(game.id, message_id, game.duel.turn),
        )
        for number, game in listed
    )
    return note(text, *buttons)


def set_secret_button(t: Language, game: GameView) -> Button:
    return button(t("Set secret"), ids.OpenSecret(game.id), style=ButtonStyle.primary)


def duel_of(message: discord.Message) -> int | None:
    """The duel that a prompt or a receipt is about, read from its Set secret button."""
    for row in message.components:
        for item in getattr(row, "children", ()):
            asks = ids.parse(getattr(item, "custom_id", None) or "")
            if isinstance(asks, ids.OpenSecret):
                return asks.game_id
    return None


def _really(t: Language, game: GameView, message_id: int) -> Post:
    yes = ids.PickDuel(game.id, message_id, game.duel.turn)
    return note(
        t("Did you mean that as your codeword? If not, type another. Your duel is waiting."),
        button(t("Use as codeword"), yes, style=ButtonStyle.primary),
        button(t("Help"), ids.Help("duels")),
        button(t("Give up"), ids.GiveUp(game.id)),
    )


def _where(t: Language, game: GameView, server_name: ServerName) -> dict[str, str]:
    server = escape(server_name(game.destination.server_id) or t("a server"))
    place = f"<#{game.destination.channel_id}> (**{server}**)"
    return {
        "opponent": f"**{name_of(t, game, other(game.duel.setter))}**",
        "place": place if game.destination.in_server else t("this DM"),
    }
