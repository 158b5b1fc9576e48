"""How the rules say no."""


class Refusal(ValueError):
    """The rules do not allow this. The message names the cause and says what to do next.

    No message quotes what was typed, which could be a secret or a ping.
    """


class GameOver(Refusal):
    """A move was made in a game that has ended."""

    def __init__(self) -> None:
        super().__init__("That game is over. Start a new one to play on.")


class Repeated(Refusal):
    """The same guess was made before."""

    def __init__(self) -> None:
        super().__init__("That was already tried, so it costs nothing. Try something new.")


def require_between(name: str, value: object, allowed: range) -> None:
    """Refuse anything but a whole number in `allowed`."""
    if type(value) is not int or value not in allowed:
        raise Refusal(f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}.")
