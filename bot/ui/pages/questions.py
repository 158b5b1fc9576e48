"""Private answers that ask or offer something: refusals, choices and confirmations."""

from collections.abc import Container
from dataclasses import replace

from discord import ButtonStyle

from bot.play.lookup import Busy, Bystander
from bot.play.places import Closed
from bot.play.runner import Actor, Person
from bot.play.views import GameView
from bot.play.which import DuelElsewhere, EndedHere, WhichGame
from bot.ui import ids
from bot.ui.boards.code_target import in_sentence
from bot.ui.boards.targets import reveal
from bot.ui.parts import ways_in
from bot.ui.parts.components import Button, Post, button, note
from bot.ui.parts.menu import Entry, more_games_button, set_secret_button
from bot.ui.text.formatting import lines, name_of, raw_name
from bot.ui.text.labels import kind_name
from bot.ui.text.language import Language
from bot.ui.text.names import escape, plain
from engine.errors import GameOver, Offer, Refusal, Repeated, TargetChanged
from engine.kinds import Cost, Kind, Phase
from engine.targets.code import RepeatedCode

LISTED_GAMES = 10
LONGEST_GUESS = 45
"""The longest guess that a button's id holds. A longer one is cut, and is still refused."""


def refusal(t: Language, error: Refusal, offered: Container[Entry], asked: object = None) -> Post:
    """Word a refusal, with buttons for what to do next. Only `offered` games get one.

    `asked` is the request that was refused. If it came from a board, that may be out of date.
    """
    text = t.phrase(error.phrase)
    pressed = asked.game_id if isinstance(asked, ids.OnGame) else 0
    game_id, offers = error.game_id or pressed, error.offers
    on_board = pressed and isinstance(asked, ids.OnBoard)
    if game_id and (
        isinstance(error, EndedHere | TargetChanged)
        or (on_board and isinstance(error, GameOver | Repeated))
    ):
        offers |= Offer.BOARD
    buttons = ways_in.for_offers(t, offers, offered, game_id)
    if isinstance(error, Bystander):
        buttons = ways_in.for_bystander(t, error, offered)
    elif isinstance(error, Busy):
        buttons.append(button(t("Show board"), ids.ShowBoard(error.game_id), ButtonStyle.primary))
        if error.may_end:
            buttons.append(button(t("Give up"), ids.GiveUp(error.game_id, _to_ask_again(asked))))
    elif isinstance(error, DuelElsewhere):
        buttons = [button(t("Give up"), ids.GiveUp(error.game.id))]
        if error.awaits_secret:
            text = lines(
                text, t("It waits for your secret. DM me just that, or press **Set secret**.")
            )
            buttons.insert(0, set_secret_button(t, error.game.id))
    if isinstance(error, Closed):
        link = error.games_channel and f"<#{error.games_channel}>"
        there = t("Public games are in {channel}.", channel=link) if link else None
        text = lines(text, there, t("Here you can play in private:"))
    if isinstance(error, GameOver):
        buttons.append(more_games_button(t))
    if isinstance(error, RepeatedCode):
        earlier = t("It got {answer}.", answer=f"**{in_sentence(error.guess, error.answer)}**")
        text = f"{text} {earlier}"
    if error.about:
        text = f"**{kind_name(t, error.about)}** · {text}"
    return note(text, *buttons)


def _to_ask_again(asked: object) -> str:
    """The id of a button that starts what was `asked` for, once the game in its way is over."""
    again = ids.NewGame | ids.PlayAgain | ids.NewRace | ids.RaceAgain | ids.Rematch | ids.Accept
    return str(asked if isinstance(asked, again | ids.OpenDuelForm) else ids.OpenDuelForm())


def which_game(t: Language, choice: WhichGame, asked: ids.OnGame) -> Post:
    """Ask which game a command meant. Each button repeats the command `asked` for one game."""
    games, guess = choice.games[:LISTED_GAMES], choice.guess[:LONGEST_GUESS]
    if not guess:
        text = {
            ids.GiveUp: t("Which game do you want to give up?"),
            ids.ShowBoard: t("Which board do you want to see?"),
        }.get(type(asked), t("You have more than one game here. Which one do you mean?"))
    elif len(games) > 1:
        text = t(
            "The guess {guess} fits more than one of your games. Which one do you mean?",
            guess=f"**{guess}**",
        )
    elif games[0].daily:
        text = t("Did you mean {guess} for the daily code?", guess=f"**{guess}**")
    else:
        question = t("Did you mean {guess} for this game?", guess=f"**{guess}**")
        text = f"**{kind_name(t, games[0].kind)}** · {question}"

    def option(game: GameView) -> Button:
        again = replace(asked, game_id=game.id)
        asks = ids.PlayGuess(game.id, guess, game.state.target_key) if guess else again
        return button(game_label(t, game), asks, style=ButtonStyle.primary)

    return note(text, *map(option, games), button(t("Cancel"), ids.Cancel()))


def other_game_is_open(t: Language, game: GameView, asked: ids.NewGame) -> Post:
    """Say why a button brought back a game of another mode than the one that it names."""
    text = t("You already have a game here. Finish it or give it up first.")
    return note(text, button(t("Give up"), ids.GiveUp(game.id, str(asked))))


def board_is_elsewhere(t: Language, game: GameView) -> Post:
    link = game.destination.link(game.board_id)
    return note(t("That game's board is in its own channel: {link}", link=link))


def dictionary_is_coming(t: Language) -> Post:
    return note(
        "⏳ " + t("I'm getting my dictionary ready, just this once. Your answer is coming.")
    )


def guess_sent(t: Language, game: GameView, guess: str) -> Post:
    return note(t("Guessed {guess} · {game}", guess=f"**{guess}**", game=kind_name(t, game.kind)))


def confirm_forfeit(
    t: Language, game: GameView, cost: Cost, playing: bool = True, then: str | None = None
) -> Post:
    forfeit = ids.Forfeit(game.id, cost, then)
    match cost:
        case Cost.GAME_LOST:
            text = t("Give up this game? It counts as a loss.")
        case Cost.TEAM_GAME_ENDS:
            text = t(
                "End the team game that {name} started, for everybody?", name=name_of(t, game, 0)
            )
        case Cost.DUEL_CALLED_OFF:
            text = t("Give up this duel? Nobody has guessed yet, so there is no result.")
        case Cost.DUEL_LOST:
            text = t("Give up this duel? Your opponent wins.")
        case Cost.RATED_DUEL_LOST:
            text = t("Give up this duel? Your opponent wins, and your rating falls.")
        case Cost.STREAK_ENDS:
            text = t("Give up this puzzle? That ends your streak.")
        case Cost.RACE_LEFT:
            text = t("Leave this race? You keep your points, and it goes on for the others.")
            return _confirm(t, text, t("Leave race"), forfeit)
        case Cost.RACE_ENDS:
            text = t("End this race for everybody, with no result?")
            leave = [button(t("Leave race"), ids.LeaveRace(game.id))] if playing else []
            end = button(t("End race"), forfeit, style=ButtonStyle.danger)
            return note(text, end, *leave, button(t("Cancel"), ids.Cancel()))
    return _confirm(t, text, t("Give up"), forfeit)


def forfeited(
    t: Language,
    cost: Cost | None,
    game: GameView | None = None,
    then: str | None = None,
    by: Actor | None = None,
) -> Post:
    """Confirm giving up, with the secret and a way on, as the board may be out of sight."""
    if cost is Cost.RACE_LEFT or game is None:
        return note(t("You have left the race."), more_games_button(t))
    ended = cost in (Cost.RACE_ENDS, Cost.TEAM_GAME_ENDS)
    said = t("You ended it.") if ended else t("You gave up.")
    target = game.state.target
    if game.kind is Kind.DUEL and by:
        own = (each for each in game.duel.turns if game.seats[each.breaker].user_id == by.user_id)
        target = next((each.target for each in reversed([*own]) if each.points is None), None)
    if target and target.revealed:
        said = f"{said} {reveal(t, target.rules, target.revealed)}"
    way_on = []
    if asked := ids.parse(then or ""):
        way_on = [button(t("Start the new game"), asked, ButtonStyle.primary)]
    elif game.kind in (Kind.SOLO, Kind.TEAM):
        way_on = [button(t("Play again"), ids.PlayAgain(game.id), ButtonStyle.primary)]
    elif game.kind is Kind.PUZZLE:
        way_on = [button(t("New streak"), ids.OpenPuzzle(), ButtonStyle.primary)]
    elif game.kind is Kind.DUEL and by and game.destination.is_same_channel(by.destination):
        way_on = [button(t("Rematch"), ids.Rematch(game.id), ButtonStyle.primary)]
    return note(said, *way_on, more_games_button(t))


def confirm_reset(t: Language, member: Person | None) -> Post:
    text = t("Empty every leaderboard on this server, ratings included? This can't be undone.")
    if member:
        text = t(
            "Take {name} off every leaderboard on this server, ratings included? "
            "This can't be undone.",
            name=escape(member.name),
        )
    return _confirm(t, text, t("Reset"), ids.Reset(member.user_id if member else 0))


def confirm_delete(t: Language) -> Post:
    text = t(
        "Delete everything I store about you, on every server? Your games, points, ratings, "
        "streaks and settings go, and you forfeit any duel in play. This can't be undone."
    )
    return _confirm(t, text, t("Delete"), ids.DeleteData())


def game_label(t: Language, game: GameView) -> str:
    if game.state.phase is Phase.PENDING and game.kind is Kind.DUEL:
        return t("Challenge from {name}", name=plain(raw_name(t, game, 0)))
    return kind_name(t, game.kind)


def _confirm(t: Language, text: str, label: str, asks: ids.Id) -> Post:
    yes = button(label, asks, style=ButtonStyle.danger)
    return note(text, yes, button(t("Cancel"), ids.Cancel()))
