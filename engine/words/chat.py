"""Words that a player may well be saying to the bot, and so not mean for a game.

The lists are in English, Spanish, Portuguese, German and French.
"""

import re

from engine.spelling import keys

GUESSES = frozenset(
    [
        "guess",
        "guesses",
        "tries",
        "intento",
        "intentos",
        "palpite",
        "palpites",
        "versuch",
        "versuche",
        "essai",
        "essais",
    ]
)
"""Words that may stand beside a number of guesses."""

_COMMANDS = """
cancel stop quit exit resign giveup forfeit surrender abort undo skip pass leave decline help ok
cancelar salir parar rendirse merindo abandonar ayuda
sair desistir desisto ajuda
abbrechen stopp aufgeben beenden hilfe
annuler abandonner abandon quitter arreter aide
"""
_SMALL_TALK = """
hi hello hey yo hiya howdy sup bye yes yeah yep yup no nope nah okay sure fine great cool nice ready
done wait what huh hm oh um lol haha thanks thank thx ty please sorry maybe max test
cheers goodbye morning evening night alright good oops gg gl glhf kk yea ya tysm thnx why how
letters start play menu board hint games rules back accept challenge rematch guess review stats
daily leaderboard standings race puzzle privacy manage moderate duel secret replace
hola buenas adios si vale bueno listo gracias jaja que espera
oi ola tchau sim nao beleza pronto obrigado obrigada valeu obg vlw blz
hallo moin servus tschuss ja nein gut fertig danke bitte was warte
salut bonjour bonsoir coucou oui ouais non daccord pret merci quoi attends slt
"""
_NUMBERS = """
one two three four five six seven eight nine ten eleven twelve fifteen twenty
uno dos tres cuatro cinco seis siete ocho nueve diez once doce quince veinte
um dois quatro sete oito nove dez onze doze quinze vinte
eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf funfzehn zwanzig
un deux trois quatre cinq sept huit neuf dix douze vingt
"""


def _plain(text: str) -> str:
    """The letters of a text without accents or repeats, so that `Heyyy` is `hey`."""
    return re.sub(r"(.)\1+", r"\1", keys("".join(filter(str.isalpha, text.lower()))))


_AS_COMMAND = frozenset(map(_plain, _COMMANDS.split()))
_AS_CHAT = _AS_COMMAND.union(map(_plain, [*f"{_SMALL_TALK} {_NUMBERS}".split(), *GUESSES]))


def is_command(text: str) -> bool:
    """Whether a text asks the bot for something, as `help` and `give up` do."""
    return _plain(text) in _AS_COMMAND


def is_chat(text: str) -> bool:
    """Whether a text is a command, a greeting, a yes or no, thanks, or a number spelt out."""
    return _plain(text) in _AS_CHAT
