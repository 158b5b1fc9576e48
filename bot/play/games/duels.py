"""How duels begin: challenge, accept, decline, rematch."""

import math
from dataclasses import replace

from bot.play import lifecycle, lookup, places, stakes
from bot.play.runner import Actor, Person, Tx
from bot.play.views import GameView, view_of
from bot.store import bans, pauses, players, seats
from bot.store.games import Game
from engine.clock import Hold
from engine.errors import Offer, Refusal
from engine.games import duel as duel_rules
from engine.games.duel import Duel
from engine.games.duel_terms import CHALLENGE_PAUSE, MOST_UNACCEPTED, Proposal
from engine.games.duel_view import CHALLENGED, CHALLENGER, other
from engine.kinds import MINUTE, Holder, Kind, Phase, Stop


def before_form(tx: Tx, actor: Actor) -> tuple[int | None, bool]:
    """The id of the actor's open duel here, if any, and whether made-up words are allowed."""
    lookup.require_not_banned(tx, actor.server_id, actor.user_id)
    open_duel_id = seats.playing(tx.db, actor.channel_id, actor.user_id).get(Kind.DUEL)
    if not open_duel_id:  # a duel in play stays where it is
        places.require_open(tx, actor)
    return open_duel_id, tx.game_defaults(actor).free_words


def challenge(tx: Tx, actor: Actor, opponent: Person | None, proposal: Proposal) -> GameView:
    """Challenge a member, or with None the computer."""
    terms = proposal.terms(tx.game_defaults(actor), against_computer=opponent is None)
    return _open(
        tx, actor, opponent, duel_rules.challenge(terms, context=tx.context_on(actor.server_id))
    )


def challenge_anybody(tx: Tx, actor: Actor, proposal: Proposal) -> GameView:
    duel = duel_rules.challenge(proposal.terms(tx.game_defaults(actor), against_computer=False))
    return _open(tx, actor, None, replace(duel, open=True))


def rematch(tx: Tx, actor: Actor, game_id: int) -> GameView:
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    rules = duel.terms.rules.in_language(tx.shared_language(actor))
    duel = replace(duel, terms=replace(duel.terms, rules=rules))
    rival = game.seats[other(seat)]
    if rival.holder is Holder.FORMER:
        raise Refusal(
            "Your opponent has deleted their data. Start afresh with `/challenge`.",
            offers=Offer.DUEL,
        )
    opponent = Person(rival.user_id, rival.name) if rival.user_id else None
    offer = opponent and _pending_challenge(tx, opponent.user_id, actor.user_id, actor.channel_id)
    theirs = lookup.duel_of(offer) if offer else None
    if offer and theirs and not theirs.open and theirs.is_like(duel.rematch(other(seat))):
        return accept(tx, actor, offer.id)  # both pressed Rematch
    return _open(tx, actor, opponent, duel.rematch(seat, tx.context(game)))


def accept(tx: Tx, actor: Actor, game_id: int) -> GameView:
    game = lookup.by_id(tx, game_id)
    duel = lookup.duel_of(game)
    lookup.require_not_banned(tx, game.server_id, actor.user_id)
    if duel.open and game.seat_of(actor.user_id) is None and game.channel_id == actor.channel_id:
        if duel.accepted:
            raise Refusal(
                "Somebody else has accepted that challenge. Make your own with `/challenge`.",
                offers=Offer.DUEL,
            )
        seat = CHALLENGED
    else:
        _, seat = lookup.game_and_seat(tx, actor, game_id)
    accepted = duel.accept(seat)
    places.require_may_send(actor)
    challenger_id = game.user_in(CHALLENGER)
    if not _is_allowed_here(tx, actor, duel):
        pauses.lift(tx.db, game.server_id, challenger_id, actor.user_id)
        return view_of(tx, lifecycle.stop(tx, game, Stop.WORDS_TURNED_OFF))
    if crossing := _pending_challenge(tx, actor.user_id, challenger_id, game.channel_id):
        lifecycle.save(tx, crossing, crossing.state.give_up(CHALLENGER))
    lookup.require_free(tx, replace(actor, channel_id=game.channel_id), Kind.DUEL, is_new=False)
    seats.occupy(tx.db, game.channel_id, actor.user_id, Kind.DUEL, game.id)
    pauses.lift(tx.db, game.server_id, challenger_id, actor.user_id)
    game = lifecycle.seated(tx, game, seat, actor)
    return view_of(tx, lifecycle.save(tx, game, stakes.settle(tx, game, accepted)))


def decline(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Turn a challenge down or, for the challenger, withdraw it."""
    game, duel, seat = lookup.state_and_seat(tx, actor, game_id, Duel)
    duel.require_pending()
    stakes.prolong_pause(tx, game)
    return view_of(tx, lifecycle.save(tx, game, duel.give_up(seat)))


def withdraw_unseen(tx: Tx, game_id: int) -> None:
    """Call off a challenge that Discord showed to nobody but its challenger."""
    game = lifecycle.stop(tx, lookup.by_id(tx, game_id))
    if game.seats[CHALLENGED].user_id:  # the opponent never saw it, so end the pause now
        pauses.add(tx.db, *stakes.pairs(game)[0], until=tx.now)


def start_clock(tx: Tx, actor: Actor, game_id: int) -> None:
    """Start the clock of a player who has shown that they know of their turn."""
    game, seat = lookup.game_and_seat(tx, actor, game_id)
    lifecycle.release_clock(tx, game, Hold.ANY, seat)


def _open(tx: Tx, actor: Actor, opponent: Person | None, duel: Duel) -> GameView:
    lookup.require_free(tx, actor, Kind.DUEL)
    if not _is_allowed_here(tx, actor, duel):
        raise Refusal(
            "This server has turned `game:words` off. Use `/challenge game:dictionary` instead.",
            offers=Offer.DUEL,
        )
    if opponent:
        _require_challengeable(tx, actor, opponent)
        room = stakes.pair_has_room(tx, actor.server_id, actor.user_id, opponent.user_id)
        duel = replace(duel, counts=room)
    if not actor.destination.can_post:
        duel = replace(duel, friendly=True, counts=bool(duel.terms.level))
    game = lifecycle.create(tx, actor, duel, opponent)
    if opponent:
        pauses.add(tx.db, game.server_id, actor.user_id, opponent.user_id, tx.now + CHALLENGE_PAUSE)
    return view_of(tx, game)


def _is_allowed_here(tx: Tx, actor: Actor, duel: Duel) -> bool:
    """Whether the server's settings allow this duel's secrets."""
    return duel.rules.has_solver or tx.game_defaults(actor).free_words


def _pending_challenge(tx: Tx, from_id: int, to_id: int, channel_id: int) -> Game | None:
    """The unanswered challenge that `from_id` has made in a channel, to `to_id` or to anybody."""
    own = lookup.find(tx, seats.playing(tx.db, channel_id, from_id).get(Kind.DUEL))
    if own and own.state.phase is Phase.PENDING and own.seats[CHALLENGED].user_id in (to_id, None):
        return own
    return None


def _require_challengeable(tx: Tx, actor: Actor, opponent: Person) -> None:
    if opponent.user_id == actor.user_id:
        raise Refusal("You can't challenge yourself. Pick somebody else, or challenge me.")
    if not players.allows_challenges(tx.db, opponent.user_id):
        raise Refusal("That member has turned challenges off. Pick somebody else.")
    if bans.has(tx.db, actor.server_id, opponent.user_id):
        raise Refusal("That member can't play on this server. Pick somebody else.")
    wait = pauses.paused_until(tx.db, actor.server_id, actor.user_id, opponent.user_id) - tx.now
    if wait > 0:
        raise Refusal(
            "Your last challenge to that member was not accepted. "
            "Try again in {minutes} min, or let them challenge you.",
            minutes=math.ceil(wait / MINUTE),
        )
    unaccepted = pauses.counted(tx.db, actor.server_id, actor.user_id, tx.now)
    if len(unaccepted) >= MOST_UNACCEPTED:
        raise Refusal(
            "Your last {most} challenges were not accepted. Try again in {minutes} min, or leave "
            "out `member` for an open challenge.",
            most=MOST_UNACCEPTED,
            minutes=math.ceil((unaccepted[-MOST_UNACCEPTED] - tx.now) / MINUTE),
        )
