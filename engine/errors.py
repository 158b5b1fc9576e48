"""`Refusal` and its subclasses: the errors by which the rules turn a move or an input down."""

from enum import Flag, auto

from engine.kinds import Kind
from engine.phrases import N_, Phrase


class Offer(Flag):
    """What a refusal tells the player to do next. Each becomes a button on it."""

    NOTHING = 0
    PLAY = auto()
    PUZZLE = auto()
    DAILY = auto()
    DUEL = auto()
    RACE = auto()
    BOARD = auto()
    SET_SECRET = auto()
    JOIN = auto()
    GIVE_UP = auto()


class Refusal(ValueError):
    """The rules do not allow this. The message names the cause and says what to do next.

    `Refusal("Type {digits} digits.", digits=4)` keeps the template and its fields in `phrase`, to
    be translated. `str()` is English. No message quotes a guess or a secret.
    """

    about: Kind | None = None
    """The kind of game that refused, to name to a player who is in several games."""

    game_id = 0
    """The game that refused, for the buttons that it `offers`. The engine leaves this out."""

    def __init__(
        self,
        message: object = "",
        /,
        *more: object,
        offers: Offer = Offer.NOTHING,
        **fields: object,
    ) -> None:
        self.offers = offers
        self.phrase = message if isinstance(message, Phrase) else Phrase(str(message), fields)
        super().__init__(str(self.phrase), *more)


class GameOver(Refusal):
    """A move was made in a game that has ended."""

    def __init__(
        self,
        message: str = N_("That game is over. Start a new one to play on."),
        offers: Offer = Offer.NOTHING,
    ) -> None:
        super().__init__(message, offers=offers)


class TargetChanged(Refusal):
    """The secret has changed since the player looked."""


class Repeated(Refusal):
    """The same guess was made before."""

    def __init__(self) -> None:
        super().__init__(N_("That was already tried, so no guess was used."))


def require_between(value: object, allowed: range, message: str) -> None:
    """Refuse anything but a whole number in `allowed`. `message` has the fields least and most."""
    if type(value) is not int or value not in allowed:
        raise Refusal(message, least=allowed[0], most=allowed[-1])
