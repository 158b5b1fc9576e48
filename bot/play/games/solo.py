"""Starting solo and team games."""

from dataclasses import replace

from bot.play import lifecycle, lookup, moves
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
) -> GameView:
    if team and actor.destination.is_bots_dm:
        raise Refusal("A team game needs a server channel. Leave out team to play here.")
    defaults = tx.game_defaults(actor)
    if not team:
        defaults = replace(defaults, language=actor.language)
    rules = solo_rules(mode, digits, guesses, defaults)
    return _begin(tx, actor, Kind.TEAM if team else Kind.SOLO, rules)


def resume_or_start(tx: Tx, actor: Actor, mode: AnyMode, digits: int | None = None) -> GameView:
    """Bring back the actor's solo game here, in whichever mode, or else start one in this mode."""
    return moves.bring_back(tx, actor, Kind.SOLO) or start(tx, actor, mode, digits)


def play_again(tx: Tx, actor: Actor, game_id: int) -> GameView:
    """Start a game with the rules of a finished one, which may have been somebody else's."""
    game = lookup.by_id(tx, game_id)
    language = actor.language if game.is_personal else tx.shared_language(actor)
    return _begin(tx, actor, game.kind, lookup.state_of(game, Solo).rules.in_language(language))


def _begin(tx: Tx, actor: Actor, kind: Kind, rules: Rules) -> GameView:
    lookup.require_free(tx, actor, kind)
    met = (
        seats.latest_secrets(tx.db, actor.user_id, GAMES_WITHOUT_A_REPEAT) if rules.language else ()
    )
    state = Solo.begin(kind, rules, tx.context_on(actor.server_id), met)
    return view_of(tx, lifecycle.create(tx, actor, state))
