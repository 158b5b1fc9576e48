"""Setting a duel's secret, by form or by direct message."""

from dataclasses import dataclass, replace

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import deadlines, outbox, players, servers
from bot.store.games import Game
from bot.store.jobs import Confirm, Lane, ReadDms, lane_of
from engine.clock import Hold
from engine.duel import Duel, OwnSecret
from engine.errors import Refusal
from engine.games import Phase
from engine.word_input import is_only_allowance, sounds_like_a_command


@dataclass(frozen=True, slots=True)
class Receipt:
    """The secret that a setter has in play, to be shown to them alone."""

    game: GameView
    secret: OwnSecret


@dataclass(frozen=True, slots=True)
class DirectMessage:
    """Something typed to the bot. `game_id` is the duel of the prompt that it replies to."""

    id: int
    channel_id: int
    user_id: int
    text: str
    game_id: int | None = None


@dataclass(frozen=True, slots=True)
class WhichDuel:
    """A message could be meant for any of these duels or, if there is just one, for none."""

    games: tuple[GameView, ...]


@dataclass(frozen=True, slots=True)
class Unread:
    """A secret may be among a player's DMs after both this time and this message."""

    since: float
    read_up_to: int


class OlderDmsFirst(Exception):
    """The sender has unread DMs from while the bot was away, which this lane reads."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.lane = lane


def before_setting(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """The game, provided that the actor may set its secret now."""
    game, duel, seat = lookup.duel_and_seat(tx, actor, game_id)
    duel.require_setter(seat)
    return view_of(tx, game)


def by_form(tx: Tx, actor: Actor, game_id: int, secret: str, allowance: str = "") -> Receipt:
    game, duel, seat = lookup.duel_and_seat(tx, actor, game_id)
    state = duel.set_secret(seat, secret, allowance, tx.context(game))
    stored = state.own_secret(seat)
    assert stored
    return Receipt(view_of(tx, _save(tx, game, state)), stored)


def by_live_message(tx: Tx, message: DirectMessage) -> Refusal | WhichDuel | None:
    if outbox.is_waiting(tx.db, reading := ReadDms(message.user_id)):
        raise OlderDmsFirst(lane_of(reading))
    return by_message(tx, message)


def by_message(
    tx: Tx, message: DirectMessage, *, out_of_order: bool = False
) -> Refusal | WhichDuel | None:
    """Take a DM, once. None means that no answer is left to give: a receipt is queued, or was.

    A refusal is returned, not raised, so that the message stays marked as read. `out_of_order`
    means that older DMs are unread: they are passed over only if this one is accepted.
    """
    inbox = players.inbox(tx.db, message.user_id)
    if inbox and message.id <= inbox.read_up_to:
        return None
    answer = _take(tx, message)
    if answer is None or not out_of_order:
        players.save_inbox(tx.db, message.user_id, message.channel_id, message.id)
    return answer


def by_edit(tx: Tx, message: DirectMessage) -> Refusal | WhichDuel | None:
    """Take an edited DM in place of what it said before, if it is its sender's latest."""
    inbox = players.inbox(tx.db, message.user_id)
    if inbox is None or message.id > inbox.read_up_to:
        return by_message(tx, message)
    if message.id < inbox.read_up_to:
        return Refusal("I only read edits to your latest message. Send a new one instead.")
    if inbox.game_id is None:
        return _take(tx, message)
    for_duel(tx, message, inbox.game_id, inbox.turn, corrected=True)
    return None


def for_duel(
    tx: Tx,
    message: DirectMessage,
    game_id: int,
    turn: int | None = None,
    *,
    corrected: bool = False,
) -> None:
    """Take a DM as the answer to one duel's prompt, provided that it is still at `turn`."""
    sender = Actor(message.user_id, "", servers.NO_SERVER, message.channel_id)
    game, duel, seat = lookup.duel_and_seat(tx, sender, game_id)
    if turn not in (None, duel.turn):
        raise Refusal("That was for an earlier turn. Send your next secret as a new message.")
    state = duel.answer_prompt(seat, message.text, tx.context(game), corrected=corrected)
    players.save_taken_by(tx.db, message.user_id, game.id, duel.turn)
    tx.queue(Confirm(game.id, duel.turn, message.user_id))
    _save(tx, game, state)


def receipt(tx: Tx, game_id: int, turn: int) -> Receipt | None:
    """What the setter of this turn has stored, if it is still in play."""
    game = lookup.find(tx, game_id)
    if game and (duel := lookup.duel_of(game)).turn == turn:
        secret = duel.own_secret(duel.setter)
        return Receipt(view_of(tx, game), secret) if secret else None
    return None


def dm_channel(tx: Tx, user_id: int) -> int | None:
    inbox = players.inbox(tx.db, user_id)
    return inbox.channel_id if inbox else None


def save_dm_channel(tx: Tx, user_id: int, channel_id: int) -> None:
    players.save_inbox(tx.db, user_id, channel_id)


def expect_missed_dms(tx: Tx) -> None:
    """Stop each setter's clock until their DMs are read, as a new session replays none."""
    for game_id in deadlines.awaiting_secret(tx.db):
        game = lookup.by_id(tx, game_id)
        if user_id := game.seats[game.state.waiting_for or 0].user_id:
            tx.queue(ReadDms(user_id))
            if not game.dm_failed:
                clock = game.clock.held(Hold.UNREAD, tx.now, game.state.time_limit)
                lifecycle.save(tx, replace(game, clock=clock), unseen=True)


def unread(tx: Tx, user_id: int) -> Unread | None:
    since = [game.moved_at for game in lookup.awaiting_secret_from(tx, user_id)]
    inbox = players.inbox(tx.db, user_id)
    return Unread(min(since), inbox.read_up_to if inbox else 0) if since else None


def caught_up(tx: Tx, user_id: int) -> None:
    if not outbox.is_waiting(tx.db, ReadDms(user_id)):
        for game in lookup.awaiting_secret_from(tx, user_id):
            lifecycle.release_clock(tx, game, Hold.UNREAD)


def _take(tx: Tx, message: DirectMessage) -> Refusal | WhichDuel | None:
    players.save_inbox(tx.db, message.user_id, message.channel_id)
    players.save_taken_by(tx.db, message.user_id, None, None)
    answer: Refusal | WhichDuel | None = None
    try:
        candidates = _candidates(tx, message)
        if len(candidates) > 1 or _may_be_chat(candidates[0], message):
            answer = WhichDuel(tuple(view_of(tx, game) for game in candidates))
        else:
            if candidates[0].seat_of(message.user_id) == candidates[0].state.waiting_for:
                lifecycle.release_clock(tx, candidates[0], Hold.UNTOLD)
            for_duel(tx, message, candidates[0].id)
    except Refusal as refusal:
        answer = refusal
    return answer


def _save(tx: Tx, game: Game, state: Duel) -> Game:
    return lifecycle.save(tx, game, state, unseen=bool(state.draft))


def _may_be_chat(game: Game, message: DirectMessage) -> bool:
    """Whether the duel would take, as a codeword, something like `cancel` or `help`."""
    duel = lookup.duel_of(game)
    awaits_word = duel.phase is Phase.SETTING and not duel.draft and duel.terms.rules.fit("a")
    is_theirs = game.seat_of(message.user_id) == duel.setter
    return bool(awaits_word) and is_theirs and sounds_like_a_command(message.text)


def _candidates(tx: Tx, message: DirectMessage) -> list[Game]:
    if message.game_id:
        return [lookup.by_id(tx, message.game_id)]
    awaiting = lookup.awaiting_secret_from(tx, message.user_id)
    if not awaiting:
        raise Refusal(
            "I'm not waiting for a secret from you. To replace one before the first "
            "guess, press **Set secret**. To play right here, use `/play` and `/guess`; "
            "`/help` explains the games."
        )
    if is_only_allowance(message.text):
        return [game for game in awaiting if lookup.duel_of(game).draft] or awaiting
    return awaiting
