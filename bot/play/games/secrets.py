"""Setting a duel's secret, by form or by direct message. A DM may also be a guess."""

from dataclasses import dataclass, replace

from bot.play import lifecycle, lookup, moves, which
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.play.which import WhichGame
from bot.store import open_games, outbox, players, servers
from bot.store.games import Game
from bot.store.jobs import Confirm, Lane, ReadDms, lane_of
from engine.clock import Hold
from engine.errors import Refusal
from engine.games.duel import Duel, OwnSecret
from engine.games.setter_input import (
    answer_prompt,
    is_only_allowance,
    is_word_then_number,
    line_in,
    sounds_like_a_command,
)
from engine.kinds import Phase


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
    sent_at: float = 0.0


@dataclass(frozen=True, slots=True)
class WhichDuel:
    """A message could be meant for any of these duels or, if there is just one, for none."""

    games: tuple[GameView, ...]


@dataclass(frozen=True, slots=True)
class Unread:
    """A secret may be among a player's DMs after both this time and this message."""

    since: float
    read_up_to: int


Answer = Refusal | WhichDuel | WhichGame | GameView | None
"""What to say to a DM. None if a receipt or a board is queued, or was."""


class EditRefused(Refusal):
    """The edit of a DM was refused, and the secret that it gave before still `stands`."""

    def __init__(self, why: Refusal, stands: str) -> None:
        super().__init__(why.phrase)
        self.stands = stands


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
    players.save_secret_dm(tx.db, game.id, duel.turn, None)
    return Receipt(view_of(tx, _save(tx, game, state)), stored)


def by_live_message(tx: Tx, message: DirectMessage) -> Answer:
    if outbox.is_waiting(tx.db, reading := ReadDms(message.user_id)):
        raise OlderDmsFirst(lane_of(reading))
    return by_message(tx, message)


def by_message(tx: Tx, message: DirectMessage, *, out_of_order: bool = False) -> Answer:
    """Take a DM, once: as a secret if one is owed, or else as a guess in a game in that DM.

    A refusal is returned, not raised, so that the message stays marked as read. `out_of_order`
    means that older DMs are unread: they are passed over only if this one is accepted.
    """
    inbox = players.inbox(tx.db, message.user_id)
    if inbox and message.id <= inbox.read_up_to:
        return None
    answer = _take(tx, message, may_guess=True)
    if answer is None or not out_of_order:
        players.save_inbox(tx.db, message.user_id, message.channel_id, message.id)
    return answer


def by_edit(tx: Tx, message: DirectMessage) -> Answer:
    """Take an edited DM in place of what it said before.

    That is done for the DM that gave a secret in play, for its sender's latest, and for any that
    they have sent since they were asked for a secret that is still missing.
    """
    inbox = players.inbox(tx.db, message.user_id)
    if inbox is None or message.id > inbox.read_up_to:
        return by_message(tx, message)
    taken = players.secret_given_by(tx.db, message.user_id, message.id)
    if not taken and message.id == inbox.read_up_to and inbox.game_id:
        taken = inbox.game_id, inbox.turn or 0
    if taken:
        game = lookup.by_id(tx, taken[0])
        if game.state.turn == taken[1] and _may_be_chat(game, message, corrected=True):
            return WhichDuel((view_of(tx, game),))
        try:
            for_duel(tx, message, *taken, corrected=True)
        except Refusal as refusal:
            stored = receipt(tx, *taken)
            raise EditRefused(refusal, stored.secret.text) if stored else refusal from None
        return None
    if message.id == inbox.read_up_to or any(
        game.moved_at <= message.sent_at and not lookup.duel_of(game).draft
        for game in lookup.awaiting_secret_from(tx, message.user_id)
    ):
        return _take(tx, message)
    return Refusal(
        "That message is not one of your secrets in play, so its edit changes nothing. To set or "
        "replace a secret, press **Set secret** in my message about that duel."
    )


def for_duel(
    tx: Tx,
    message: DirectMessage,
    game_id: int,
    turn: int | None = None,
    *,
    corrected: bool = False,
) -> None:
    """Take a DM as the answer to one duel's prompt, provided that it is still at `turn`."""
    game, duel, seat = lookup.duel_and_seat(tx, _sender(tx, message), game_id)
    if turn not in (None, duel.turn):
        raise Refusal("That was for an earlier turn. Send your next secret as a new message.")
    corrected |= players.secret_given_by(tx.db, message.user_id, message.id) == (game.id, duel.turn)
    state = answer_prompt(duel, seat, message.text, tx.context(game), corrected=corrected)
    if not duel.terms.rules.fit("a") or line_in(duel, message.text, corrected=corrected).codeword:
        players.save_secret_dm(tx.db, game.id, duel.turn, message.id)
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
    for game_id in open_games.awaiting_secret_by_dm(tx.db):
        game = lookup.by_id(tx, game_id)
        tx.queue(ReadDms(game.user_in(game.state.waiting_for)))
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


def _take(tx: Tx, message: DirectMessage, *, may_guess: bool = False) -> Answer:
    players.save_inbox(tx.db, message.user_id, message.channel_id)
    players.save_taken_by(tx.db, message.user_id, None, None)
    answer: Answer = None
    try:
        owes_secret = message.game_id or lookup.awaiting_secret_from(tx, message.user_id)
        if not owes_secret and which.takes_typed(tx, sender := _sender(tx, message), message.text):
            if not may_guess:
                raise Refusal("An edit is no guess. Send that as a new message.")
            return _guess(tx, sender, message.text)
        candidates = _candidates(tx, message)
        if len(candidates) > 1 or _may_be_chat(candidates[0], message):
            answer = WhichDuel(tuple(view_of(tx, game) for game in candidates))
        else:
            if candidates[0].seat_of(message.user_id) == candidates[0].state.waiting_for:
                lifecycle.release_clock(tx, candidates[0], Hold.UNTOLD)
            for_duel(tx, message, candidates[0].id)
    except (Refusal, WhichGame) as refusal:
        answer = refusal
    return answer


def _sender(tx: Tx, message: DirectMessage) -> Actor:
    name = players.name_on(tx.db, servers.NO_SERVER, message.user_id)
    language = players.language_of(tx.db, message.user_id)
    return Actor(message.user_id, name, servers.NO_SERVER, message.channel_id, language=language)


def _guess(tx: Tx, sender: Actor, text: str) -> GameView | None:
    """Play a typed guess. Its board is posted anew by a job or, if private, as the answer."""
    played = moves.guess(tx, sender, None, text)
    if played.private:
        return played
    lifecycle.bring_back_board(tx, lookup.by_id(tx, played.id))
    return None


def _save(tx: Tx, game: Game, state: Duel) -> Game:
    return lifecycle.save(tx, game, state, unseen=bool(state.draft))


def _may_be_chat(game: Game, message: DirectMessage, *, corrected: bool = False) -> bool:
    """Whether the duel would take, as a codeword, something like `cancel` or `help`."""
    duel = lookup.duel_of(game)
    unguessed = duel.phase is Phase.GUESSING and not (duel.current and duel.current.guesses)
    may_set = duel.phase is Phase.SETTING or (corrected and unguessed)
    if not (may_set and duel.terms.rules.fit("a") and game.seat_of(message.user_id) == duel.setter):
        return False
    codeword, allowance = line_in(duel, message.text, corrected=corrected)
    if duel.draft and allowance and codeword.lower() not in ("", duel.draft) and not corrected:
        # Asked how many guesses, a setter may say `12 max`.
        return not is_word_then_number(message.text) or sounds_like_a_command(codeword)
    return bool(allowance or corrected or not duel.draft) and sounds_like_a_command(codeword)


def _candidates(tx: Tx, message: DirectMessage) -> list[Game]:
    if message.game_id:
        return [lookup.by_id(tx, message.game_id)]
    awaiting = lookup.awaiting_secret_from(tx, message.user_id)
    if not awaiting:
        raise Refusal(
            "I'm not waiting for a secret from you. To replace one before the first "
            "guess, press **Set secret**. To play right here, use `/play` and type your guesses; "
            "`/help` explains the games."
        )
    if is_only_allowance(message.text):
        return [game for game in awaiting if lookup.duel_of(game).draft] or awaiting
    return awaiting
