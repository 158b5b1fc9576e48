"""The card that states a duel's terms, until it is accepted."""

from discord import ButtonStyle

from bot.play.views import GameView
from bot.ui import ids
from bot.ui.boards.duel_text import cannot_post, stakes
from bot.ui.boards.targets import by_secret, dictionary, subject
from bot.ui.parts.components import GOLD, Post, button, card
from bot.ui.text.formatting import lines, name_of, small, when
from bot.ui.text.labels import time_per_move
from bot.ui.text.language import Language
from engine.games.duel_terms import Terms
from engine.games.duel_view import CHALLENGED, CHALLENGER
from engine.targets import Rules
from engine.targets.code import CodeRules
from engine.targets.word import WordRules


def challenge_card(t: Language, game: GameView) -> Post:
    terms = game.duel.terms
    title = t(
        "{challenger} challenges {opponent}",
        challenger=name_of(t, game, CHALLENGER),
        opponent=name_of(t, game, CHALLENGED),
    )
    if game.duel.open:
        title = t("Open challenge from {name}", name=name_of(t, game, CHALLENGER))
    listed = (_secrets(t, terms.rules), _allowance(t, terms), _length(t, game), stakes(t, game))
    how = by_secret(
        terms.rules,
        code=t("You each set a code and break the other's."),
        codeword=t("You each set a codeword and break the other's."),
    )
    text = lines(
        f"### ⚔️ {title}",
        t("You break each other's codes, both at once.") if terms.at_once else how,
        *(f"- {term}" for term in listed),
        f"\n{small(t('Expires {when}.', when=when(game.deadline)))}",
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
            return subject(t, rules)
        case WordRules(language=None):
            return t("Any letters")
        case WordRules():
            return t("Real words ({language})", language=dictionary(rules))


def _allowance(t: Language, terms: Terms) -> str:
    if terms.rules.guesses is None:
        return t("The setter picks how many guesses")
    return t.plural("{count} guess each", "{count} guesses each", terms.rules.guesses)


def _length(t: Language, game: GameView) -> str:
    terms = game.duel.terms
    time = time_per_move(t, terms.pace) if game.destination.can_post else t("no clock")
    return f"{t.plural('{count} round', '{count} rounds', terms.rounds)}, {time}"
