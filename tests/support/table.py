"""The use cases on a real database file, called directly: no event loop and no Discord."""

from bot.play import moves
from bot.play.games import duels, secrets, solo
from bot.play.people import standings
from bot.play.people.standings import Scope
from bot.play.runner import Actor, HostDefaults, Tx
from bot.store.connection import connect
from bot.store.disk import files
from bot.store.games import GameCache
from engine.days.calendar import Period
from engine.games.duel_terms import Proposal
from engine.records.standings import Leaderboard
from engine.targets.word import WordMode
from tests.support.fakes import Clock, Codes

SERVER, CHANNEL = 10, 20
ALICE = Actor(111_000_000_000_000_001, "Alice", SERVER, CHANNEL)
BOB = Actor(111_000_000_000_000_002, "Bob", SERVER, CHANNEL)
MANAGER = Actor(111_000_000_000_000_003, "Mia", SERVER, CHANNEL, manager=True, moderator=True)


class Table:
    def __init__(self, path):
        self.path = path
        self.clock = Clock()
        self.codes = Codes()
        self._open()

    def _open(self):
        self.cache = GameCache()
        files.prepare(self.path)
        self.db = connect(self.path)
        self.db.execute("PRAGMA synchronous = OFF")  # these tests cut no power

    def reopen(self):
        self.db.close()
        self._open()

    def __call__(self, use_case, *args, **kwargs):
        with self.db:
            self.db.execute("BEGIN")
            return (
                Tx(
                    self.db,
                    self.clock(),
                    HostDefaults(),
                    self.codes,
                    cache=self.cache,
                )
            ).run(
                use_case,
                *args,
                **kwargs,
            )

    def sql(self, statement, *parameters):
        return [tuple(row) for row in self.db.execute(statement, parameters)]

    def win_solo(self, who, misses=0):
        self(solo.start, who)
        for guess in ["5678", "5679", "5670"][:misses]:
            self(moves.guess, who, None, guess)
        return self(moves.guess, who, None, "1234")

    def begin_duel(self, setter, breaker, guesses=9):
        """A duel in which the breaker has made one guess at `banana`."""
        game = self(
            duels.challenge,
            setter,
            breaker,
            Proposal(WordMode.DICTIONARY if guesses else WordMode.FREE, guesses=guesses),
        )
        self(duels.accept, breaker, game.id)
        self(secrets.by_form, setter, game.id, "banana", str(guesses or 9))
        return self(moves.guess, breaker, game.id, "z")

    def win_duel(self, winner, loser, guesses=9):
        return self(moves.forfeit, loser, self.begin_duel(winner, loser, guesses).id)

    def ranking(self, board, period="all", scope="server", who=ALICE):
        page = self(standings.leaderboard, who, Leaderboard(board), Period(period), Scope(scope))
        return [(line.rank, line.name, line.total.score) for line in page.lines]

    def stats(self, who):
        return self(standings.stats, who, who)
