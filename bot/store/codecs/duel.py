"""Duels as rows. A secret that is not yet in play, the `draft`, has a NULL `allowance`."""

from collections.abc import Iterator
from datetime import date
from sqlite3 import Row
from typing import Any

from bot.store.codecs.rows import Move, Secret, rule_columns, rules_from
from engine.advice import Level
from engine.games.duel import Duel, NewTerms
from engine.games.duel_terms import Pace, Terms
from engine.games.duel_view import other
from engine.kinds import Stop


def decode(row: Row, secrets: list[Secret], moves: list[Move]) -> Duel:
    guesses: list[list[str]] = [[] for _ in secrets]
    for move in moves:
        guesses[move.turn].append(move.guess)
    targets = tuple(
        rules_from(row, allowance).target(text, tuple(guesses[turn]))
        for turn, text, allowance, _ in secrets
        if allowance
    )
    latest_first = dict.fromkeys(move.turn for move in reversed(moves))
    terms = Terms(
        rules=rules_from(row, row["guesses"]),
        rounds=row["rounds"],
        pace=Pace(row["pace"]),
        level=Level(row["level"]) if row["level"] else None,
        at_once=bool(row["at_once"]),
    )
    return Duel(
        terms=terms,
        opener=row["opener"],
        accepted=bool(row["accepted"]),
        targets=targets,
        finished=tuple(turn for turn in reversed(latest_first) if targets[turn].over),
        set_first=row["set_first"],
        secrets_given=row["secrets_given"],
        draft=next((secret.text for secret in secrets if not secret.allowance), None),
        stop=Stop(row["stop"]) if row["stop"] else None,
        stopped_by=row["stopped_by"],
        counts=(row["counted"] if row["counts"] is None else row["counts"]) != 0
        or bool(terms.level),
        counted_on=date.fromisoformat(row["counted_on"]) if row["counted_on"] else None,
        rated_if_fixed=bool(row["rated_if_fixed"]),
        open=bool(row["open"]),
        new_terms=NewTerms(row["changed"]),
        breaks_ties=bool(row["breaks_ties"]),
        friendly=bool(row["by_interaction"]),
    )


def columns(state: Duel) -> dict[str, Any]:
    terms = state.terms
    return rule_columns(terms.rules) | {
        "rounds": terms.rounds,
        "pace": terms.pace,
        "level": terms.level,
        "at_once": terms.at_once,
        "set_first": state.set_first,
        "secrets_given": state.secrets_given,
        "opener": state.opener,
        "open": state.open,
        "breaks_ties": state.breaks_ties,
        "rated_if_fixed": state.rated_if_fixed,
        "accepted": state.accepted,
        "stopped_by": state.stopped_by,
        "counts": state.counts,
        "counted_on": state.counted_on and state.counted_on.isoformat(),
        "changed": state.new_terms,
    }


def new_secrets(old: Duel | None, new: Duel) -> set[Secret]:
    return _secrets(new, old.turn) - _secrets(old, old.turn) if old else _secrets(new, 0)


def new_moves(old: Duel, new: Duel) -> Iterator[Move]:
    for turn, saved in enumerate(old.targets[old.turn :], start=old.turn):
        for guess in new.targets[turn].guesses[len(saved.guesses) :]:
            yield Move(turn, other(new.setter_of(turn)), guess)


def _secrets(duel: Duel, first_turn: int) -> set[Secret]:
    found = {
        Secret(turn, target.secret, target.rules.guesses)
        for turn, target in enumerate(duel.targets[first_turn:], start=first_turn)
    }
    return found | {Secret(duel.turn, duel.draft, None)} if duel.draft else found
