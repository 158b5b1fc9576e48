"""Taking what a player types in the bot's DM. `engine.games.typed` decides what it means."""

from dataclasses import dataclass, replace

from bot.play import lifecycle, lookup, moves, which
from bot.play.games import secrets
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import outbox, players, servers
from bot.store.games import Game
from bot.store.jobs import Confirm, Lane, ReadDms, lane_of
from engine.clock import Hold
from engine.errors import Refusal
from engine.games import typed
from engine.games.duel import Duel, OwnSecret
from engine.games.typed import Question, Reading, Refused, Waiting, Wanted
from engine.kinds import Phase
from engine.targets.word import WordRules


@dataclass(frozen=True, slots=True)
class DirectMessage:
    """Something typed to the bot. `game_id` is the game of the message that it replies to."""

    id: int
    channel_id: int
    user_id: int
    text: str
    game_id: int | None = None
    sent_at: float = 0.0


@dataclass(frozen=True, slots=True)
class Choice:
    """One thing that a message may mean, to be shown to its sender alone."""

    game: GameView
    turn: int
    wants: Wanted
    word: int
    secret: OwnSecret | None
    """The secret that the duel would then have. None for a guess."""


@dataclass(frozen=True, slots=True)
class WhichMeaning:
    """The sender must pick what their message means from `choices`, or confirm the only one."""

    choices: tuple[Choice, ...]
    not_a_codeword: Refusal | None = None


@dataclass(frozen=True, slots=True)
class NotTaken:
    """The refusal of the game that a message came nearest to."""

    game: GameView
    why: Refusal
    stands: str | None = None
    """The secret that an edit failed to replace."""


class NothingWaits:
    """No game waits for a secret or a guess from the sender."""


Answer = Refusal | NotTaken | NothingWaits | WhichMeaning | GameView | None
"""The answer to a DM. None means that an outbox job sends the answer, or has sent it."""


class OlderDmsFirst(Exception):
    """The sender has unread DMs from while the bot was away. A job in `lane` will read them."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.lane = lane


def by_live_message(tx: Tx, message: DirectMessage) -> Answer:
    if outbox.is_waiting(tx.db, reading := ReadDms(message.user_id)):
        raise OlderDmsFirst(lane_of(reading))
    return by_message(tx, message)


def by_message(tx: Tx, message: DirectMessage, *, out_of_order: bool = False) -> Answer:
    """Act on a DM, unless it has been read before.

    A refusal is returned, not raised, so that the message stays marked as read. `out_of_order`
    means that older DMs are unread: they are passed over only if this one is accepted.
    """
    inbox = players.inbox(tx.db, message.user_id)
    if inbox and message.id <= inbox.read_up_to:
        return None
    players.save_inbox(tx.db, message.user_id, message.channel_id)
    players.save_taken_by(tx.db, message.user_id, None, None)
    answer = _decide(tx, message, _waiting_for(tx, message))
    if answer is None or isinstance(answer, GameView) or not out_of_order:
        players.save_inbox(tx.db, message.user_id, message.channel_id, message.id)
    return answer


def by_edit(tx: Tx, message: DirectMessage) -> Answer:
    """Act on an edited DM's new text, in place of its old text.

    That is done for a DM that gave a secret or its guesses, for its sender's latest if no guess
    was spent on it, and for any that they sent since they were asked for a missing secret. In that
    last case they are asked first if they have another game, for which it may have been meant.
    """
    inbox = players.inbox(tx.db, message.user_id)
    if inbox is None or message.id > inbox.read_up_to:
        return by_message(tx, message)
    if taken := _taken_by(tx, message):
        game = lookup.by_id(tx, taken[0])
        secrets.require_turn(game.state.turn, taken[1])
        return _decide(tx, message, [_waiting(tx, message, game, Wanted.SECRET)])
    if message.id == inbox.read_up_to and inbox.game_id:
        return Refusal("An edit is no guess. Send that as a new message.")
    if message.id == inbox.read_up_to:
        return _decide(tx, message, _waiting_for(tx, message))
    if any(
        game.moved_at <= message.sent_at and not lookup.duel_of(game).draft
        for game in lookup.awaiting_secret_from(tx, message.user_id)
    ):
        waiting = _waiting_for(tx, message)
        may_be_guess = any(each.wants is Wanted.GUESS for each in waiting)
        if may_be_guess or len(lookup.open_duels(tx, message.user_id)) > 1:
            waiting = [replace(each, asks_first=True) for each in waiting]
        return _decide(tx, message, waiting)
    return Refusal(
        "That message is not one of your secrets in play, so its edit changes nothing. To set or "
        "replace a secret, press **Set secret** in my message about that duel."
    )


def as_chosen(
    tx: Tx, message: DirectMessage, game_id: int, turn: int | None, wants: Wanted, word: int
) -> GameView | None:
    """Act on a DM in the meaning that its sender picked, if the game is still at `turn`."""
    game, _ = lookup.game_and_seat(tx, _sender(tx, message), game_id)
    secrets.require_turn(game.state.turn, turn)
    return _take(tx, message, typed.chosen(message.text, _waiting(tx, message, game, wants), word))


def dm_channel(tx: Tx, user_id: int) -> int | None:
    inbox = players.inbox(tx.db, user_id)
    return inbox.channel_id if inbox else None


def save_dm_channel(tx: Tx, user_id: int, channel_id: int) -> None:
    players.save_inbox(tx.db, user_id, channel_id)


def _waiting_for(tx: Tx, message: DirectMessage) -> list[Waiting]:
    """The game that a message replies to, or else every secret owed and every game in that DM."""
    user_id, replied_to = message.user_id, lookup.find(tx, message.game_id)
    if replied_to and replied_to.seat_of(user_id) is not None:
        return [_waiting(tx, message, replied_to, _wants(replied_to, message))]
    in_dms = lookup.open_games_of(tx, user_id, servers.NO_SERVER)
    here = [game for game in in_dms if game.channel_id == message.channel_id]
    owed = lookup.awaiting_secret_from(tx, user_id)
    games = [*{game.id: game for game in owed + here}.values()]
    return [
        replace(
            _waiting(tx, message, game, _wants(game, message)),
            asks_first=_may_end_by_mistake(tx, game, games),
        )
        for game in games
    ]


def _may_end_by_mistake(tx: Tx, game: Game, waiting: list[Game]) -> bool:
    """Whether a game is a puzzle, which one slip ends, and is forgotten or beside other codes."""
    codes = sum(not isinstance(each.state.rules, WordRules) for each in waiting)
    return game.kind.traits.private and (codes > 1 or tx.now - game.moved_at >= which.RECENT)


def _wants(game: Game, message: DirectMessage) -> Wanted:
    """Whether a game would read a DM as a secret or as a guess."""
    is_elsewhere = game.channel_id != message.channel_id and not game.kind.traits.private
    return Wanted.SECRET if is_elsewhere or game.state.phase is Phase.SETTING else Wanted.GUESS


def _waiting(tx: Tx, message: DirectMessage, game: Game, wants: Wanted) -> Waiting:
    step = game.id, game.state.turn
    return Waiting(
        game.id,
        wants,
        game.state,
        game.seat_held_by(message.user_id),
        tx.context(game),
        is_edit=_taken_by(tx, message) == step,
        gave_codeword=players.secret_given_by(tx.db, message.user_id, message.id) == step,
    )


def _taken_by(tx: Tx, message: DirectMessage) -> tuple[int, int] | None:
    """The id and turn of the duel that took this message as a secret or a number of guesses."""
    inbox = players.inbox(tx.db, message.user_id)
    if inbox and inbox.read_up_to == message.id and inbox.game_id and inbox.turn is not None:
        return inbox.game_id, inbox.turn
    return players.secret_given_by(tx.db, message.user_id, message.id)


def _decide(tx: Tx, message: DirectMessage, waiting: list[Waiting]) -> Answer:
    """Act on a message, ask about it or refuse it."""
    if not waiting:
        return NothingWaits()
    match found := typed.meaning(message.text, waiting):
        case Reading():
            return _take(tx, message, found)
        case Question(readings, not_a_codeword):
            return WhichMeaning(tuple(_choice(tx, each) for each in readings), not_a_codeword)
        case Refused(nearest, why):
            game = _with_clock_started(tx, nearest)
            stored = secrets.receipt(tx, game.id, game.state.turn) if nearest.is_edit else None
            return NotTaken(view_of(tx, game), why, stored.secret.text if stored else None)


def _choice(tx: Tx, reading: Reading) -> Choice:
    waiting, after = reading.waiting, reading.after
    secret = None
    if waiting.wants is Wanted.SECRET:
        assert isinstance(after, Duel)
        secret = after.own_secret(waiting.seat)
    game = view_of(tx, lookup.by_id(tx, waiting.game_id))
    return Choice(game, waiting.state.turn, waiting.wants, reading.word, secret)


def _take(tx: Tx, message: DirectMessage, reading: Reading) -> GameView | None:
    """Make the move that a DM means. Returns the game if private, as no job posts its board."""
    game, turn = lookup.by_id(tx, reading.waiting.game_id), reading.waiting.state.turn
    inbox = players.inbox(tx.db, message.user_id)
    is_secret = reading.waiting.wants is Wanted.SECRET
    if inbox and message.id >= inbox.read_up_to:
        players.save_taken_by(tx.db, message.user_id, game.id, turn if is_secret else None)
    if is_secret:
        assert isinstance(reading.after, Duel)
        if reading.word != typed.SAME_CODEWORD:
            players.save_secret_dm(tx.db, game.id, turn, message.id)
        tx.queue(Confirm(game.id, turn, message.user_id))
        secrets.save(tx, _with_clock_started(tx, reading.waiting), reading.after)
        return None
    played = moves.guess(tx, _sender(tx, message), game.id, message.text)
    if not played.private:
        lifecycle.bring_back_board(tx, lookup.by_id(tx, game.id))
    return played if played.private else None


def _with_clock_started(tx: Tx, waiting: Waiting) -> Game:
    """Load a game, and start its clock if it is the sender's turn, as they evidently know of it."""
    game = lookup.by_id(tx, waiting.game_id)
    is_their_turn = waiting.seat == game.state.waiting_for
    return lifecycle.release_clock(tx, game, Hold.UNTOLD) if is_their_turn else game


def _sender(tx: Tx, message: DirectMessage) -> Actor:
    name = players.name_on(tx.db, servers.NO_SERVER, message.user_id)
    language = players.language_of(tx.db, message.user_id)
    return Actor(message.user_id, name, servers.NO_SERVER, message.channel_id, language=language)
