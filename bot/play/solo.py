"""Starting solo and team games."""

from bot.play import lifecycle, lookup
from bot.play.runner import Actor, Defaults, Tx
from bot.play.views import GameView, view_of
from bot.store import seats, servers
from bot.store.servers import NO_SERVER
from engine.errors import Refusal
from engine.games import Kind
from engine.puzzles import Rules
from engine.solo import GAMES_WITHOUT_A_REPEAT, PlayMode, Solo


def start(
    tx: Tx,
    actor: Actor,
    mode: PlayMode = PlayMode.SCORE,
    digits: int | None = None,
    guesses: int | None = None,
    team: bool = False,
) -> GameView:
    if team and actor.server_id == NO_SERVER:
        raise Refusal("A team game needs a server channel. Leave out team to play here.")
    usual = defaults_of(tx, actor.server_id)
    language = tx.shared_language(actor) if team else actor.language
    rules = mode.rules(language, digits, guesses, usual.digits, usual.guesses)
    return _begin(tx, actor, Kind.TEAM if team else Kind.SOLO, rules)


def play_again(tx: Tx, actor: Actor, game_id: int) -> GameView:
    game, _ = lookup.pressed(tx, actor, game_id)
    language = actor.language if game.is_personal else tx.shared_language(actor)
    return _begin(
        tx, actor, game.kind, lookup.state_of(game, Solo).puzzle.rules.in_language(language)
    )


def defaults_of(tx: Tx, server_id: int) -> Defaults:
    """The server's choices, or the host's where it made none."""
    server = servers.load(tx.db, server_id)
    return Defaults(
        server.digits or tx.defaults.digits,
        tx.defaults.guesses if server.guesses is None else server.guesses,
    )


def _begin(tx: Tx, actor: Actor, kind: Kind, rules: Rules) -> GameView:
    lookup.require_free(tx, actor, kind)
    met = (
        seats.latest_secrets(tx.db, actor.user_id, GAMES_WITHOUT_A_REPEAT) if rules.language else ()
    )
    state = Solo.begin(kind, rules, tx.context_on(actor.server_id), met)
    return view_of(tx, lifecycle.create(tx, actor, state))
