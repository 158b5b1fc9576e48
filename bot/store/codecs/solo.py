"""Solo, team and daily games as rows."""

import json
from collections.abc import Iterator
from sqlite3 import Row
from typing import Any

from bot.store.codecs.rows import Move, Secret, rule_columns, rules_from
from engine.games.solo import Solo
from engine.kinds import Kind, Stop


def decode(row: Row, secrets: list[Secret], moves: list[Move]) -> Solo:
    [secret] = secrets
    rules = rules_from(row, secret.allowance)
    return Solo(
        kind=Kind(row["kind"]),
        target=rules.target(secret.text, tuple(move.guess for move in moves)),
        guessers=tuple(move.seat for move in moves),
        guessed_at=row["moved_at"] if moves else 0.0,
        hinted=bool(row["hinted"]),
        stop=Stop(row["stop"]) if row["stop"] else None,
        stopped_by=row["stopped_by"],
        restored=bool(row["restored"]),
        suggested=tuple(map(tuple, json.loads(row["suggested"] or "[]"))),
    )


def columns(state: Solo) -> dict[str, Any]:
    return rule_columns(state.rules) | {
        "hinted": state.hinted,
        "stopped_by": state.stopped_by,
        "restored": state.restored,
        "suggested": json.dumps(state.suggested) if state.suggested else None,
    }


def new_secrets(old: Solo | None, new: Solo) -> Iterator[Secret]:
    if old is None:
        yield Secret(0, new.target.secret, new.target.rules.guesses)


def new_moves(old: Solo, new: Solo) -> Iterator[Move]:
    for number in range(old.guesses_made, new.guesses_made):
        yield Move(0, new.guessers[number], new.target.guesses[number])
