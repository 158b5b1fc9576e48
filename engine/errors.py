"""`Refusal` and its subclasses: the errors by which the rules turn a move or an input down."""

from engine.kinds import Kind
from engine.phrases import N_, Phrase


class Refusal(ValueError):
    """The rules do not allow this. The message names the cause and says what to do next.

    `Refusal("Type {digits} digits.", digits=4)` keeps the template and its fields in `phrase`, to
    be translated. `str()` is English. No message quotes a guess or a secret.
    """

    about: Kind | None = None
    """The kind of game that refused, to name to a player who is in several games."""

    def __init__(self, message: object = "", /, *more: object, **fields: object) -> None:
        self.phrase = message if isinstance(message, Phrase) else Phrase(str(message), fields)
        super().__init__(str(self.phrase), *more)


class GameOver(Refusal):
    """A move was made in a game that has ended."""

    def __init__(self, message: str = N_("That game is over. Start a new one to play on.")) -> None:
        super().__init__(message)


class TargetChanged(Refusal):
    """The secret has changed since the player looked. A caller may fill in `game_id`."""

    game_id = 0


class Repeated(Refusal):
    """The same guess was made before."""

    def __init__(self) -> None:
        super().__init__(N_("That was already tried, so no guess was used."))


def require_between(value: object, allowed: range, message: str) -> None:
    """Refuse anything but a whole number in `allowed`. `message` has the fields least and most."""
    if type(value) is not int or value not in allowed:
        raise Refusal(message, least=allowed[0], most=allowed[-1])
