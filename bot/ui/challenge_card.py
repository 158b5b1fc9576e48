"""The card that states a duel's terms, until it is accepted."""

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.duel_text import cannot_post, stakes
from bot.ui.formatting import lines, name_of, small, when
from bot.ui.language import Language
from bot.ui.parts import GOLD, Post, button, card
from bot.ui.targets import by_secret, codes
from engine.games.duel_terms import Pace, Terms
from engine.games.duel_view import CHALLENGED, CHALLENGER
from engine.targets import Rules
from engine.targets.code import CodeRules
from engine.targets.word import WordRules
from engine.words.lists import DICTIONARIES, DICTIONARY_LENGTHS


def challenge_card(t: Language, game: GameView) -> Post:
    terms, opener = game.duel.terms, name_of(t, game, game.duel.setter)
    title = t(
        "{challenger} challenges {opponent}",
        challenger=name_of(t, game, CHALLENGER),
        opponent=name_of(t, game, CHALLENGED),
    )
    expiry = t(
        "Expires {when}. The challenger can take it back with **Decline**.",
        when=when(game.deadline),
    )
    if game.duel.open:
        title = t("Open challenge from {name}", name=name_of(t, game, CHALLENGER))
        expiry = t("The first to accept plays. Expires {when}.", when=when(game.deadline))
    listed = (_secrets(t, terms.rules), _allowance(t, terms), _length(t, game), stakes(t, game))
    text = lines(
        f"### ⚔️ {title}",
        by_secret(
            terms.rules,
            code=t("You each set a code and break the other's. {name} sets first.", name=opener),
            codeword=t(
                "You each set a codeword and break the other's. {name} sets first.", name=opener
            ),
        ),
        *(f"- {term}" for term in listed),
        f"\n{small(expiry)}",
        cannot_post(t, game),
    )
    buttons = [
        button(t("Accept"), ids.Accept(game.id), style=ButtonStyle.success),
        button(t("Withdraw") if game.duel.open else t("Decline"), ids.Decline(game.id)),
    ]
    return card(text, buttons, GOLD)


def _secrets(t: Language, rules: Rules) -> str:
    match rules:
        case CodeRules():
            return codes(t, rules)
        case WordRules(language=str(language)):
            return t(
                "Real words of {least} to {most} letters. Dictionary: {language}",
                least=DICTIONARY_LENGTHS[0],
                most=DICTIONARY_LENGTHS[-1],
                language=DICTIONARIES[language].name,
            )
        case WordRules():
            return t("Words: any letters are legal, real word or not")


def _allowance(t: Language, terms: Terms) -> str:
    if terms.rules.guesses is None:
        return t("The setter picks the number of guesses")
    return t.plural("{count} guess each", "{count} guesses each", terms.rules.guesses)


def _length(t: Language, game: GameView) -> str:
    rounds = game.duel.terms.rounds
    if not game.destination.can_post:
        return t.plural("{count} round, no clock", "{count} rounds, no clock", rounds)
    match game.duel.terms.pace:
        case Pace.LIVE:
            return t.plural(
                "{count} round, 15 minutes a move", "{count} rounds, 15 minutes a move", rounds
            )
        case Pace.SLOW:
            return t.plural(
                "{count} round, 24 hours a move", "{count} rounds, 24 hours a move", rounds
            )
        case Pace.DAYS:
            return t.plural("{count} round, 3 days a move", "{count} rounds, 3 days a move", rounds)
