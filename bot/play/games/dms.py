"""Taking what a player types in the bot's DM. `engine.games.typed` decides what it means."""

from dataclasses import dataclass, replace

from bot.play import lifecycle, lookup, moves, which
from bot.play.games import secrets
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import outbox, players, servers
from bot.store.games import Game
from bot.store.jobs import Lane, ReadDms, lane_of
from engine.clock import Hold
from engine.errors import Refusal
from engine.games import typed
from engine.games.duel import Duel, OwnSecret
from engine.games.duel_terms import Pace
from engine.games.typed import Question, Reading, Refused, Waiting, Wanted
from engine.kinds import MINUTE, Phase
from engine.targets.word import WordRules
from engine.words import chat


@dataclass(frozen=True, slots=True)
class DirectMessage:
    """Something typed to the bot. `game_id` is the game of the message that it replies to."""

    id: int
    channel_id: int
    user_id: int
    text: str
    game_id: int | None = None
    sent_at: float = 0.0
    edit: int = 0
    """Discord's time, in milliseconds, of its latest edit, or 0 if it has had none."""
    reply_to: int | None = None
    """The id of the message that it replies to."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One thing that a message may mean, to be shown to its sender alone."""

    game: GameView
    seat: int
    turn: int
    wants: Wanted
    word: int
    secret: OwnSecret | None
    """The secret that the duel would then have. None for a guess."""
    replaces: str | None = None
    """The secret that is set already, if there is one."""
    secrets_given: int | None = None
    """The duel's count of secrets, if what the choice does depends on the codeword so far."""


@dataclass(frozen=True, slots=True)
class NotTaken:
    """A game's refusal of a message."""

    game: GameView
    why: Refusal
    stands: str | None = None
    """The secret that an edit failed to replace."""
    is_command: bool = False
    """Whether the message was a word such as `help`, which no game takes but a button answers."""


@dataclass(frozen=True, slots=True)
class WhichMeaning:
    """The sender must pick what their message means from `choices`, or confirm the only one."""

    choices: tuple[Choice, ...]
    refused: tuple[NotTaken, ...] = ()
    """Why the games that it may have been meant for instead do not take it."""


class NothingWaits:
    """No game waits for a secret or a guess from the sender."""


Answer = Refusal | NotTaken | NothingWaits | WhichMeaning | GameView | None
"""The answer to a DM. None means that an outbox job sends the answer, or has sent it."""


class OlderDmsFirst(Exception):
    """The sender has unread DMs from while the bot was away. A job in `lane` will read them."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.lane = lane


READ_LATE = MINUTE
"""Seconds after which the sender of a DM is no longer taken to be watching for its answer."""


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
    if message.edit:
        players.save_edit_read(tx.db, message.user_id, message.edit)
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
    if inbox is None or 0 < message.edit <= inbox.edited_up_to:
        return None  # Discord reports an edit again when the message is pinned
    if message.id > inbox.read_up_to:
        return by_message(tx, message)
    players.save_edit_read(tx.db, message.user_id, message.edit)
    if taken := _taken_by(tx, message):
        game = lookup.by_id(tx, taken[0])
        secrets.require_turn(game.state.turn, taken[1])
        return _decide(tx, message, [_waiting(tx, message, game, Wanted.SECRET, named=True)])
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
        "replace a secret, send it as a new message."
    )


def as_chosen(
    tx: Tx,
    message: DirectMessage,
    game_id: int,
    turn: int | None,
    wants: Wanted,
    word: int,
    secrets_given: int | None = None,
) -> GameView | None:
    """Act on a DM in the meaning that its sender picked, unless that is out of date."""
    game, _ = lookup.game_and_seat(tx, _sender(tx, message), game_id)
    secrets.require_turn(game.state.turn, turn)
    if secrets_given is not None and secrets_given != lookup.duel_of(game).secrets_given:
        raise Refusal("That button is out of date, as your secret has changed since I asked.")
    waiting = _waiting(tx, message, game, wants, named=True)
    return _take(tx, message, typed.chosen(message.text, waiting, word))


def dm_channel(tx: Tx, user_id: int) -> int | None:
    inbox = players.inbox(tx.db, user_id)
    return inbox.channel_id if inbox else None


def save_dm_channel(tx: Tx, user_id: int, channel_id: int) -> None:
    players.save_inbox(tx.db, user_id, channel_id)


def _waiting_for(tx: Tx, message: DirectMessage) -> list[Waiting]:
    """The game that a message replies to, or else the sender's duels and the games in that DM."""
    user_id = message.user_id
    own = message.reply_to and players.secret_given_by(tx.db, user_id, message.reply_to)
    replied_to = lookup.find(tx, own[0] if own else message.game_id)
    if replied_to and replied_to.seat_of(user_id) is not None:
        return _ways(tx, message, replied_to, named=True)
    in_dms = lookup.open_games_of(tx, user_id, servers.NO_SERVER)
    here = [game for game in in_dms if game.channel_id == message.channel_id]
    duels = [
        game
        for game in lookup.open_duels(tx, user_id)
        if game.destination.can_post and game.state.phase is not Phase.PENDING
    ]
    games = {game.id: game for game in duels + here}
    typed_for = [
        game for game in games.values() if game in here or lookup.awaits_secret(game, user_id)
    ]
    owes = any(lookup.awaits_secret(game, user_id) for game in duels)
    # A Reply to a message of no known game may be about any, so it sets no secret unasked.
    is_unplaced = bool(message.reply_to) and len(games) > 1
    return [
        replace(
            each,
            asks_first=_may_end_by_mistake(tx, game, typed_for)
            or (is_unplaced and each.wants is Wanted.SECRET),
        )
        for game in games.values()
        for each in _ways(tx, message, game, owes_secret=owes)
    ]


def _ways(
    tx: Tx, message: DirectMessage, game: Game, *, named: bool = False, owes_secret: bool = False
) -> list[Waiting]:
    """What a game could take a DM for. A duel in a channel may want a guess or a new code."""
    secret, guess = (_waiting(tx, message, game, each, named=named) for each in Wanted)
    duel, seat = game.state, secret.seat
    if secret.is_owed_secret:
        return [secret]
    if not isinstance(duel, Duel) or game.channel_id == message.channel_id:
        return [guess]
    own, can_wait = duel.set_by(seat), duel.terms.pace is not Pace.LIVE and not owes_secret
    is_replaceable = duel.own_secret(seat) and not (own and own.guesses) and not duel.terms.level
    ways = [replace(secret, can_wait=can_wait)] if is_replaceable else []
    if duel.phase is Phase.GUESSING and seat in duel.waiting_for:
        ways.append(replace(guess, elsewhere=True, can_wait=can_wait))
    return ways or [replace(secret, can_wait=True)]  # which says why it takes no secret now


def _may_end_by_mistake(tx: Tx, game: Game, waiting: list[Game]) -> bool:
    """Whether a game is a puzzle, which one slip ends, and is forgotten or beside other codes."""
    codes = sum(not isinstance(each.state.rules, WordRules) for each in waiting)
    return game.kind.traits.private and (codes > 1 or tx.now - game.moved_at >= which.RECENT)


def _waiting(tx: Tx, message: DirectMessage, game: Game, wants: Wanted, *, named: bool) -> Waiting:
    step = game.id, game.state.turn
    return Waiting(
        game.id,
        wants,
        game.state,
        game.seat_held_by(message.user_id),
        tx.context(game),
        is_named=named,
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
    if not message.text.strip():
        return Refusal("I can read only text, not stickers or pictures.")
    match found := typed.meaning(message.text, waiting):
        case None:
            return NothingWaits()
        case Reading():
            return _take(tx, message, found)
        case Question(readings, refused):
            choices = tuple(_choice(tx, each) for each in readings)
            return WhichMeaning(choices, tuple(_not_taken(tx, message, each) for each in refused))
        case Refused(nearest):
            _with_clock_started(tx, nearest)
            return _not_taken(tx, message, found)


def _not_taken(tx: Tx, message: DirectMessage, refused: Refused) -> NotTaken:
    nearest = refused.nearest
    game = lookup.by_id(tx, nearest.game_id)
    stored = (
        secrets.receipt(tx, game.id, game.state.turn, message.user_id) if nearest.is_edit else None
    )
    stands = stored.secret.text if stored else None
    return NotTaken(view_of(tx, game), refused.why, stands, chat.is_command(message.text))


def _choice(tx: Tx, reading: Reading) -> Choice:
    waiting, before, after = reading.waiting, reading.waiting.state, reading.after
    game = view_of(tx, lookup.by_id(tx, waiting.game_id))
    choice = Choice(game, waiting.seat, before.turn, waiting.wants, reading.word, None)
    if waiting.wants is Wanted.GUESS:
        return choice
    assert isinstance(before, Duel)
    assert isinstance(after, Duel)
    earlier = before.own_secret(waiting.seat)
    return replace(
        choice,
        secret=after.own_secret(waiting.seat),
        replaces=earlier.text if earlier else None,
        secrets_given=before.secrets_given if isinstance(before.rules, WordRules) else None,
    )


def _take(tx: Tx, message: DirectMessage, reading: Reading) -> GameView | None:
    """Make the move that a DM means. Returns the game if private, as no job posts its board."""
    game, turn = lookup.by_id(tx, reading.waiting.game_id), reading.waiting.state.turn
    inbox = players.inbox(tx.db, message.user_id)
    is_secret = reading.waiting.wants is Wanted.SECRET
    if inbox and message.id >= inbox.read_up_to:
        players.save_taken_by(tx.db, message.user_id, game.id, turn if is_secret else None)
    if is_secret:
        duel, seat = reading.after, reading.waiting.seat
        assert isinstance(duel, Duel)
        if reading.word != typed.SAME_CODEWORD:
            players.save_secret_dm(tx.db, game.id, turn, message.user_id, message.id)
        if duel.phase is not game.state.phase and 0 < message.sent_at < tx.now - READ_LATE:
            duel = replace(duel, set_first=None)  # so both are pinged about a round that has opened
        secrets.save(tx, _with_clock_started(tx, reading.waiting), duel, seat, by_dm=True)
        return None
    played = moves.guess(tx, _sender(tx, message), game.id, message.text)
    if not played.private:
        lifecycle.bring_back_board(tx, lookup.by_id(tx, game.id))
    return played if played.private else None


def _with_clock_started(tx: Tx, waiting: Waiting) -> Game:
    """Load a game, and start the sender's clock if the DM shows that they know of their turn."""
    game = lookup.by_id(tx, waiting.game_id)
    return (
        game if waiting.elsewhere else lifecycle.release_clock(tx, game, Hold.UNTOLD, waiting.seat)
    )


def _sender(tx: Tx, message: DirectMessage) -> Actor:
    name = players.name_on(tx.db, servers.NO_SERVER, message.user_id)
    language = players.language_of(tx.db, message.user_id)
    return Actor(message.user_id, name, servers.NO_SERVER, message.channel_id, language=language)
