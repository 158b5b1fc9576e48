"""Write a database and its posted buttons for tests/compatibility: `python -m scripts.freeze`.

Run it when a migration is added. Existing files are never replaced, as a released format's stand
for the databases that hosts have. To freeze an unreleased format again, delete its two files first.
"""

import asyncio
import json
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

from bot.play import moves
from bot.play.chores import outages
from bot.play.games import computer, daily, daily_posts, dms, duels, puzzles, races, secrets, solo
from bot.play.limits import RateLimit
from bot.play.people import manage, moderation, privacy, standings
from bot.play.people.manage import Changes
from bot.play.people.standings import Scope
from bot.play.runner import Actor, HostDefaults, Tx
from bot.play.views import GameView
from bot.store.connection import connect
from bot.store.disk import files
from bot.store.servers import NO_SERVER
from bot.ui.boards.any_game import board
from bot.ui.pages import daily as daily_ui
from bot.ui.pages import forms, questions
from bot.ui.pages.help import help_page
from bot.ui.pages.standings import leaderboard
from bot.ui.parts.menu import EVERYTHING
from bot.ui.text.language import Language
from engine.codes.digits import Mode
from engine.days.calendar import Period
from engine.deduction import make
from engine.games.duel_terms import Pace, Proposal
from engine.kinds import Cost
from engine.records.standings import Leaderboard
from engine.targets.word import WordMode
from tests.support.messages import buttons

FOLDER = Path(__file__).parents[1] / "tests" / "compatibility"
NOW = 1773144000.0  # noon UTC on 10 March 2026
ALICE, BOB = Actor(1, "Alice", 10, 20, manager=True), Actor(2, "Bob", 10, 20)
PUZZLES = {number: make(number, Random(number)) for number in (1, 2)}


class _Predictable(Random):
    def sample(self, population: object, k: int, *, counts: object = None) -> list[str]:  # type: ignore[override]
        return list("1234")

    choices = sample  # type: ignore[assignment]

    def choice(self, words: object) -> str:  # type: ignore[override]
        return "banana"


def play_games(tx: Tx) -> dict[str, GameView]:
    """A game of each kind, in progress and finished, each in a channel of its own."""
    games: dict[str, GameView] = {}

    def pair() -> tuple[Actor, Actor]:
        channel_id = 100 + len(games)
        return replace(ALICE, channel_id=channel_id), replace(BOB, channel_id=channel_id)

    for stage, guess in (("over", "1234"), ("open", "1243")):
        for name, mode in (
            ("score", Mode.SCORE),
            ("clues", Mode.CLUES),
            ("pegs", Mode.PEGS),
            ("team", Mode.SCORE),
        ):
            alice, bob = pair()
            game = solo.start(tx, alice, mode, team=name == "team")
            games[f"{name} {stage}"] = moves.guess(
                tx, bob if name == "team" else alice, game.id, guess
            )
        alice = pair()[0]
        game = solo.start(tx, alice, WordMode.DICTIONARY)
        games[f"word {stage}"] = moves.guess(
            tx, alice, game.id, "a" if stage == "open" else "banana"
        )
        games[f"daily {stage}"] = daily.play(tx, ALICE if stage == "open" else BOB, guess)

        for kind in (*WordMode, *Mode, None):
            alice, bob = pair()
            game = duels.challenge(
                tx, alice, bob if kind else None, Proposal(kind, guesses=6, pace=Pace.SLOW)
            )
            secret, miss = (
                ("banana", "a")
                if kind in (WordMode.FREE, WordMode.DICTIONARY)
                else ("1234", "1243")
            )
            if kind:
                duels.accept(tx, bob, game.id)
                secrets.by_form(tx, alice, game.id, secret)
                if isinstance(kind, Mode):  # both codes are set before anybody guesses
                    secrets.by_form(tx, bob, game.id, secret)
                moves.guess(tx, bob, game.id, secret)
                if isinstance(kind, WordMode):
                    secrets.by_form(tx, bob, game.id, secret)
            else:
                secrets.by_form(tx, alice, game.id, secret)
                computer.guess(tx, game.id, secret)
            game = moves.guess(tx, alice, game.id, miss if stage == "open" else secret)
            games[f"{kind or 'computer'} duel {stage}"] = game

    manager = Actor(3, "Mia", 10, 20)
    games["challenge"] = duels.challenge(tx, pair()[0], manager, Proposal(rounds=3))
    alice, bob = pair()
    game = duels.challenge(tx, alice, bob, Proposal(rounds=3))
    games["setting"] = duels.accept(tx, bob, game.id)
    dms.save_dm_channel(tx, alice.user_id, 50)
    dms.by_message(tx, dms.DirectMessage(1, 50, alice.user_id, "cherry"))
    games["open challenge"] = duels.challenge_anybody(tx, pair()[0], Proposal(rounds=3))

    for stage, rounds in (("lobby", 1), ("open", 1), ("resting", 2), ("over", 1)):
        alice, bob = pair()
        game = races.join(tx, bob, races.propose(tx, alice, rounds=rounds).id)
        if stage != "lobby":
            races.start(tx, alice, game.id)
            moves.guess(tx, bob, game.id, "1234")
            own = moves.guess(tx, alice, game.id, "1243" if stage == "open" else "1234")
        games[f"race {stage}"] = races.card(tx, alice, game.id)
        if stage == "open":
            games["race own board"] = own

    moves.save_notes(tx, ALICE, games["score open"].id, "", "not 7")
    alice, bob = (replace(each, server_id=NO_SERVER, by_interaction=True) for each in pair())
    game = duels.accept(tx, bob, duels.challenge(tx, alice, bob, Proposal(Mode.SCORE, rounds=3)).id)
    secrets.by_form(tx, bob, game.id, "1234")
    games["duel anywhere"] = secrets.by_form(tx, alice, game.id, "1234").game
    return games | play_puzzles(tx)


def play_puzzles(tx: Tx) -> dict[str, GameView]:
    """Bob's streak, which ended at its second puzzle, and Alice's, which has come to it."""
    games: dict[str, GameView] = {}
    for stage, player in (("over", BOB), ("open", ALICE)):
        game = puzzles.play(tx, player, PUZZLES)
        games["puzzle solved"] = moves.guess(tx, player, game.id, PUZZLES[1].answer)
        game = puzzles.go_on(tx, player, PUZZLES, game.id)
        games[f"puzzle {stage}"] = moves.forfeit(tx, player, game.id) if stage == "over" else game
    return games


async def freeze(folder: Path) -> None:
    stem = folder / f"format-{len(files.migrations())}"
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "bot.db")
        files.prepare(path)
        with closing(connect(path)) as db:
            tx = Tx(db, NOW, HostDefaults(), _Predictable())
            tx.post_limit = RateLimit(1000, 1)  # all of these games begin at one moment
            outages.keep_time(tx)
            changes = Changes(timezone="Europe/Berlin", daily_channel=20, blocked_words="fig")
            manage.settings(tx, ALICE, changes)
            privacy.allow_challenges(tx, 4, allow=False)
            moderation.ban(tx, replace(ALICE, moderator=True), 5)
            games = play_games(tx)
            for number in range(11):  # enough for a second page
                other = Actor(100 + number, f"player{number}", 10, 20)
                moves.guess(tx, other, solo.start(tx, other).id, "1234")
            results = daily_posts.results(tx, 10, date(2026, 3, 10), 20)
            page = standings.leaderboard(tx, ALICE, Leaderboard.SOLO, Period.ALL, Scope.SERVER)
        # The bot's own file: from a backup, a start would call off the duels and races.
        with stem.with_suffix(".db").open("xb") as frozen:
            frozen.write(await asyncio.to_thread(path.read_bytes))

    t = Language()
    posts = {name: board(t, game) for name, game in games.items()} | {
        "leaderboard": leaderboard(t, page),
        "help": help_page(t, EVERYTHING),
        "daily result": daily_ui.results(t, results),
        "confirm forfeit": questions.confirm_forfeit(t, games["words duel open"], Cost.DUEL_LOST),
        "confirm reset": questions.confirm_reset(t, BOB),
        "confirm delete": questions.confirm_delete(t),
    }
    posted = {
        "draws": len(Mode) + len(WordMode),
        "puzzle": PUZZLES[2].answer,
        "points": page.own and page.own.total.score,
        "channels": {name: game.destination.channel_id for name, game in games.items()},
        "buttons": {
            name: {label: each["custom_id"] for label, each in buttons(post).items()}
            for name, post in posts.items()
        },
        "forms": {
            "guess": forms.guess_form(t, games["score open"]).custom_id,
            "secret": forms.secret_form(t, games["setting"]).custom_id,
        },
    }
    stem.with_suffix(".json").write_text(json.dumps(posted, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    try:
        asyncio.run(freeze(FOLDER))
    except FileExistsError:
        sys.exit("This format version is already frozen.")
