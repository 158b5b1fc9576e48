"""Working out which game a slash command means, when it names none."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.play import lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import seats
from bot.store.games import Game
from engine.codes.digits import pegs_as_digits
from engine.errors import GameOver, Offer, Refusal
from engine.kinds import DAY, Fit
from engine.phrases import N_
from engine.targets.context import NO_CONTEXT
from engine.text import as_digits, as_word

RECENT = 15 * 60
"""Seconds after a move in a private game during which commands in that channel mean that game."""
_LOOKED_BACK = 10
"""How many of a player's finished games are searched for the last one in a channel."""


class WhichGame(Exception):
    """The player must say which game they mean. `guess` is what they typed, tidied."""

    def __init__(self, games: list[GameView], guess: str = "") -> None:
        super().__init__()
        self.games, self.guess = games, guess


class DuelElsewhere(Refusal):
    """A command found no game where it was used, but its player has a duel in another channel."""

    def __init__(self, game: GameView, awaits_secret: bool) -> None:
        text = N_("You have no game here. Your duel is in {link}")
        super().__init__(text, link=game.destination.link(game.board_id))
        self.game, self.awaits_secret = game, awaits_secret


class EndedHere(GameOver):
    """A command found only a game that has ended, whose player may not have seen it end."""

    def __init__(self, game_id: int) -> None:
        super().__init__()
        self.game_id = game_id


class _Candidates(NamedTuple):
    """The open games that a command could mean."""

    own: list[Game]
    """The actor's own games in this channel, and their private games on the server."""
    shared: list[Game]
    """The games that belong to the whole channel: its team game and its race."""
    by_name: list[Game]
    """The games that are played only through a command of their own, such as `/daily`."""

    @property
    def games(self) -> list[Game]:
        return self.own + self.shared + self.by_name


def for_command(tx: Tx, actor: Actor, *, to_give_up: bool = False) -> int:
    """The id of the actor's own game or challenge in this channel, or else of the channel's game.

    A private game can be played in any channel, so it is offered beside those, not instead.
    """
    own, shared, daily = _candidates(tx, actor)
    shared_too = to_give_up and actor.manager  # a manager may end the channel's games
    private = [game for game in own if game.kind.traits.private]
    own = [game for game in own if game not in private] + (shared if shared_too else [])
    challenges = seats.challenges_to(tx.db, actor.channel_id, actor.user_id)
    games = [*own, *(lookup.by_id(tx, game_id) for game_id in challenges)] or shared
    ended = None if games or to_give_up else _ended_here(tx, actor)
    if ended and ended.private and not ended.shared and _was_played_here_lately(tx, actor, ended):
        games = [ended]  # its board, with Share, may have been dismissed
    if not games and not any(_was_played_here_lately(tx, actor, game) for game in private):
        refusal = _no_game(tx, actor)
        if to_give_up and daily and not (private or isinstance(refusal, DuelElsewhere)):
            raise Refusal(
                "A daily can't be given up. Play on with `/daily`, or let it run out.",
                offers=Offer.DAILY,
            )
        if not private or isinstance(refusal, DuelElsewhere):
            raise refusal
    games += private
    if len(games) > 1:
        raise WhichGame([view_of(tx, game) for game in games])
    return games[0].id


def for_guess(tx: Tx, actor: Actor, text: str) -> int:
    """The id of the game that a guess fits best, even if that game will then refuse it."""
    here = _candidates(tx, actor)
    fits = {game.id: _fit(game, actor, text) for game in here.games}
    # A slip in a guess at one's own game in this channel must not be spent on everybody's.
    is_for_own = any(fits[game.id] for game in here.own if not game.kind.traits.private)
    games = here.own if is_for_own else here.own + here.shared
    best = max((fits[game.id] for game in games), default=Fit.NONE)
    meant = [game for game in games if fits[game.id] is best]
    if choices := _to_ask_about(tx, actor, meant, here, fits):
        raise WhichGame([view_of(tx, game) for game in choices], _tidied(text))
    if not (meant or here.by_name):
        raise _no_game(tx, actor)
    return (meant or here.by_name)[0].id


def for_hint(tx: Tx, actor: Actor) -> int:
    """The game that `/hint` means. A hint costs points, so the player is asked if in doubt."""
    own, shared, _ = _candidates(tx, actor)
    hinted = next(filter(_has_hints, own + shared), None)
    if hinted is None:
        raise Refusal(
            "Hints are for solo and team games, not duels, races, puzzles or the daily. "
            "Start one with `/play`.",
            offers=Offer.PLAY,
        )
    others = [game for game in own if not _has_hints(game) and awaits_guess(game, actor)]
    if others:
        raise WhichGame([view_of(tx, game) for game in (hinted, *others)])
    return hinted.id


def has_several(tx: Tx, actor: Actor) -> bool:
    return len(_candidates(tx, actor).games) > 1


def awaits_guess(game: Game, actor: Actor) -> bool:
    """Whether the actor plays this game for themselves, and may guess in it now."""
    seat = game.seat_of(actor.user_id)
    if seat is None or not game.state.is_own(seat):
        return False
    return _is_allowed(lambda: game.state.require_guesser(seat, NO_CONTEXT))


def _to_ask_about(
    tx: Tx, actor: Actor, meant: list[Game], here: _Candidates, fits: Mapping[int, Fit]
) -> list[Game]:
    """The games to ask the player to choose from, or none if the guess can go to `meant[0]`.

    `meant` are the games that the guess fits best, leaving out those in `here.by_name`.
    """
    best = fits[meant[0].id] if meant else Fit.NONE
    named = [game for game in here.by_name if fits[game.id] is Fit.AWAITED]
    if best < Fit.LENGTH:
        return named
    if best is Fit.LENGTH:  # a guess out of turn may be meant for the channel's game
        shared = [game for game in here.shared if fits[game.id] is Fit.AWAITED]
        return meant + shared if shared and not any(awaits_guess(g, actor) for g in meant) else []
    if all(game.kind.traits.private or game.seat_of(actor.user_id) is None for game in meant):
        meant = meant + named  # no game of their own is here, so offer the daily too
    if len(meant) > 1:
        return meant
    # One wrong answer may end a private game, so ask unless the guess is surely meant for it.
    is_sure = sum(map(bool, fits.values())) == 1 and _was_played_here_lately(tx, actor, meant[0])
    return meant if meant[0].kind.traits.private and not is_sure else []


def _was_played_here_lately(tx: Tx, actor: Actor, game: Game) -> bool:
    return game.channel_id == actor.channel_id and tx.now - game.moved_at < RECENT


def _has_hints(game: Game) -> bool:
    return _is_allowed(game.state.take_hint)


def _is_allowed(move: Callable[[], object]) -> bool:
    try:
        move()
    except Refusal:
        return False
    return True


def _candidates(tx: Tx, actor: Actor) -> _Candidates:
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    ids = sorted(seats.playing(tx.db, actor.channel_id, actor.user_id).items())
    games = [lookup.by_id(tx, game_id) for _, game_id in reversed(ids)]
    own, shared, by_name = reach = _Candidates([], [], [])
    for game in games + lookup.private_games(tx, actor.server_id, actor.user_id):
        is_own = game.state.is_own(game.seat_of(actor.user_id))
        (by_name if game.kind.traits.only_by_name else own if is_own else shared).append(game)
    return reach


def _fit(game: Game, actor: Actor, text: str) -> Fit:
    seat = game.seat_of(actor.user_id)
    return game.state.fit(len(game.seats) if seat is None else seat, text)


def _tidied(text: str) -> str:
    return as_digits(pegs_as_digits(text)) or as_word(text) or ""


def _ended_here(tx: Tx, actor: Actor) -> Game | None:
    """The actor's last game that kept to this channel, if it ended within the past day."""
    for game_id in seats.finished_games_on(tx.db, actor.server_id, actor.user_id, _LOOKED_BACK):
        game = lookup.by_id(tx, game_id)
        if game.channel_id == actor.channel_id and not game.kind.traits.private:
            return game if tx.now - game.moved_at < DAY else None
    return None


def _no_game(tx: Tx, actor: Actor) -> Refusal:
    """The refusal for a command that finds no game. It links to any duel that is elsewhere."""
    ended = _ended_here(tx, actor)
    if ended and not actor.destination.can_post:
        return EndedHere(ended.id)
    duels = lookup.open_duels(tx, actor.user_id)
    if near := [g for g in duels if actor.destination.is_bots_dm or actor.server_id == g.server_id]:
        awaiting = [game for game in near if lookup.awaits_secret(game, actor.user_id)]
        return DuelElsewhere(view_of(tx, (awaiting or near)[0]), bool(awaiting))
    if ended and ended.private:  # its board, with Share, may have been dismissed or never seen
        return EndedHere(ended.id)
    return Refusal(
        "You have no game in this channel. Start one with `/play` or `/challenge`. "
        "The daily code has its own command, `/daily`.",
        offers=Offer.PLAY | Offer.DUEL | Offer.DAILY,
    )
