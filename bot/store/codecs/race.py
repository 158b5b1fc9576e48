"""Races as rows. The column `roster` holds the racers and the current round, as JSON."""

import json
from collections.abc import Iterator
from sqlite3 import Row
from typing import Any

from bot.store.codecs.rows import Move, Secret, rule_columns, rules_from
from engine.games.race import Race
from engine.games.race_rounds import Round, Run
from engine.kinds import Phase, Stop


def decode(row: Row, secrets: list[Secret], moves: list[Move]) -> Race:
    rules, roster = rules_from(row, row["guesses"]), json.loads(row["roster"])
    by_run: list[dict[int, list[Move]]] = [{} for _ in secrets]
    for move in moves:
        by_run[move.turn].setdefault(move.seat, []).append(move)

    def run(secret: str, made: list[Move]) -> Run:
        return Run(rules.target(secret, tuple(move.guess for move in made)), made[-1].seconds or 0)

    return Race(
        rules=rules,
        rounds=tuple(
            Round(secret, {seat: run(secret, made) for seat, made in by_run[turn].items()})
            for turn, secret, *_ in secrets
        ),
        minutes=row["minutes"],
        phase=Phase(row["phase"]),
        turn=roster["turn"],
        seats=roster["seats"],
        awaited=frozenset(roster["awaited"]),
        left=frozenset(roster["left"]),
        removed=frozenset(roster["removed"]),
        deleted=frozenset(roster.get("deleted", ())),
        guesses_made=len(moves),
        has_last_call=roster.get("last_call", False),
        stop=Stop(row["stop"]) if row["stop"] else None,
    )


def columns(state: Race) -> dict[str, Any]:
    seats = {name: [*getattr(state, name)] for name in ("awaited", "left", "removed", "deleted")}
    roster = {"turn": state.turn, "seats": state.seats, "last_call": state.has_last_call, **seats}
    terms = rule_columns(state.rules) | {"rounds": len(state.rounds), "minutes": state.minutes}
    return terms | {"roster": json.dumps(roster)}


def new_secrets(old: Race | None, new: Race) -> Iterator[Secret]:
    for turn, each in enumerate(new.rounds):
        if old is None or each.secret != old.rounds[turn].secret:
            yield Secret(turn, each.secret, new.rules.guesses)


def new_moves(old: Race, new: Race) -> Iterator[Move]:
    before = old.rounds[old.turn].runs
    for seat, run in new.rounds[old.turn].runs.items():
        if run is not before.get(seat):
            yield Move(old.turn, seat, run.target.guesses[-1], run.seconds)
