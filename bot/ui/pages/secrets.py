"""What the setter of a secret is told, in private."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.play.games.secrets import Receipt
from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards.code_target import key, pictured
from bot.ui.boards.targets import by_secret, secret_shape
from bot.ui.parts.components import Post, button, note, note_in_rows
from bot.ui.parts.menu import set_secret_button
from bot.ui.text.formatting import lines, name_of, small, when
from bot.ui.text.language import Language
from bot.ui.text.names import escape
from engine.codes.digits import ALLOWANCES
from engine.games.duel_view import other, round_of
from engine.kinds import Phase
from engine.words.reading import allowances_to_offer, suggested_allowance

ServerName = Callable[[int], str | None]


def prompt(t: Language, game: GameView, seat: int, server_name: ServerName) -> Post:
    rules = game.duel.terms.rules
    ask = by_secret(rules, code=t("Type your secret code."), codeword=t("Type your codeword."))
    ask += f" {secret_shape(t, rules)}"
    ask = lines(ask, key(rules))
    heading = t(
        "Your duel with {opponent} in {place}, round {round}.",
        round=round_of(game.duel.turn),
        **opponent_and_place(t, game, seat, server_name),
    )
    text = lines(f"🔐 {heading}", ask, small(t("Deadline: {when}", when=when(game.deadline))))
    return note(text, set_secret_button(t, game.id))


def receipt(t: Language, stored: Receipt, server_name: ServerName, replaced: str = "") -> Post:
    game, secret = stored.game, stored.secret
    fields = {"secret": secret.text, **opponent_and_place(t, game, stored.seat, server_name)}
    is_new = replaced not in ("", secret.text)
    instead = t("It replaces `{secret}`.", secret=replaced) if is_new else None
    if secret.allowance is None:
        return _ask_for_guesses(t, stored, fields, instead)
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
    text = lines(text, pictured(game.duel.terms.rules.mode, secret.text), instead)
    if game.duel.terms.at_once and game.duel.phase is Phase.GUESSING and game.destination.in_server:
        channel = f"<#{game.destination.channel_id}>"
        text = lines(text, t("Both codes are set. Start guessing in {channel}.", channel=channel))
    if game.duel.terms.level:
        return note(lines(f"✅ {text}", t("No peeking: I see only the answers to my guesses.")))
    replace = small(t("Until the first guess, you can replace it with **Set secret**."))
    return note(lines(f"✅ {text}", replace), set_secret_button(t, game.id))


def see_below(t: Language, game: GameView) -> Post:
    """What an earlier receipt becomes when a button on it has brought a newer one."""
    return note(t("Changed. My latest message has your secret."), set_secret_button(t, game.id))


def late_receipt(t: Language) -> Post:
    return note(
        "✅ " + t("I got your secret. That turn is over by now; the channel shows how it went.")
    )


def _ask_for_guesses(
    t: Language, stored: Receipt, fields: dict[str, str], instead: str | None
) -> Post:
    """Confirm a codeword, and offer a few numbers of guesses to tap."""
    game, codeword = stored.game, stored.secret.text
    suggested = suggested_allowance(codeword)
    text = lines(
        "✅ " + t("Your codeword for {opponent} in {place} is `{secret}`.", **fields),
        instead,
        t("How many guesses do you allow? I suggest **{suggested}**.", suggested=suggested),
        small(
            t(
                "Tap a number, or type one from {least} to {most}.",
                least=ALLOWANCES[0],
                most=ALLOWANCES[-1],
            )
        ),
    )
    numbers = [
        button(
            f"⭐ {number}" if number == suggested else str(number),
            ids.AllowGuesses(game.id, game.duel.turn, number, stored.secrets_given),
            ButtonStyle.primary if number == suggested else ButtonStyle.secondary,
        )
        for number in allowances_to_offer(codeword)
    ]
    return note_in_rows(text, numbers, [button(t("Set secret"), ids.OpenSecret(game.id))])


def opponent_and_place(
    t: Language, game: GameView, seat: int, server_name: ServerName
) -> dict[str, str]:
    server = escape(server_name(game.destination.server_id) or t("a server"))
    place = f"<#{game.destination.channel_id}> (**{server}**)"
    return {
        "opponent": f"**{name_of(t, game, other(seat))}**",
        "place": place if game.destination.in_server else t("this DM"),
    }
