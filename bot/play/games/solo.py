"""Starting solo and team games, and sharing a private one."""

from dataclasses import replace

from bot.play import lifecycle, lookup, moves, places
from bot.play.runner import Actor, Tx
from bot.play.views import GameView, view_of
from bot.store import seats
from engine.codes.digits import Mode
from engine.errors import Refusal
from engine.games.solo import GAMES_WITHOUT_A_REPEAT, Solo
from engine.kinds import Kind
from engine.targets import Rules
from engine.targets.modes import AnyMode, solo_rules


def start(
    tx: Tx,
    actor: Actor,
    mode: AnyMode = Mode.SCORE,
    digits: int | None = None,
    guesses: int | None = None,
    team: bool = False,
    private: bool = False,
) -> GameView:
    if team and private:
        raise Refusal("A team game is for everybody here. Leave out `team` or `private`.")
    if team and actor.destination.is_bots_dm:
        raise Refusal("A team game needs a server channel. Leave out team to play here.")
    defaults = tx.game_defaults(actor)
    if not team:
        defaults = replace(defaults, language=actor.language)
    rules = solo_rules(mode, digits, guesses, defaults)
    return _begin(tx, actor, Kind.TEAM if team else Kind.SOLO, rules, private=private)


def resume_or_start(
    tx: Tx, actor: Actor, mode: AnyMode, digits: int | None = None, private: bool = False
) -> GameView:
    """Bring back the actor's solo game here, in whichever mode, or else start one in this mode."""
    return moves.bring_back(tx, actor, Kind.SOLO) or start(tx, actor, mode, digits, private=private)


def play_again(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Start a game with the rules of a finished one, which may have been somebody else's."""
    game = lookup.by_id(tx, game_id)
    language = actor.language if game.is_personal else tx.shared_language(actor)
    rules = lookup.state_of(game, Solo).rules.in_language(language)
    private = game.private and game.seat_of(actor.user_id) is not None
    return _begin(tx, actor, game.kind, rules, private=private)


def share(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Mark a finished private game as posted. It can be posted only once."""
    game, _ = lookup.game_and_seat(tx, actor, game_id)
    if not view_of(tx, game).may_share:
        raise Refusal("You have shared that game already.")
    lifecycle.count_public_post(tx, actor)
    return view_of(tx, lifecycle.save(tx, replace(game, shared=True), unseen=True))


def unshare(tx: Tx, game_id: int) -> GameView:
    """Let a game be shared again, as Discord did not take its post."""
    game = replace(lookup.by_id(tx, game_id), shared=False)
    return view_of(tx, lifecycle.save(tx, game, unseen=True))


def _begin(tx: Tx, actor: Actor, kind: Kind, rules: Rules, *, private: bool) -> GameView:
    lookup.require_free(tx, actor, kind)
    if kind is Kind.SOLO:  # nobody else sees the bot's DM, where a board stays and can be typed to
        private = not actor.destination.is_bots_dm and (private or not places.is_open(tx, actor))
    met = (
        seats.latest_secrets(tx.db, actor.user_id, GAMES_WITHOUT_A_REPEAT) if rules.language else ()
    )
    state = Solo.begin(kind, rules, tx.context_on(actor.server_id), met)
    return view_of(tx, lifecycle.create(tx, actor, state, private=private))
