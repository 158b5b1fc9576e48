"""Any mix of players, channels, moves, restarts and waiting keeps the books straight."""

import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.play import lookup, moves
from bot.play.chores import boards, outages, upkeep
from bot.play.games import daily, dms, duels, races, secrets, solo
from bot.play.people import manage, privacy
from bot.play.runner import Actor
from bot.play.views import GameView
from bot.play.which import WhichGame
from bot.store import games
from bot.store.games import GameCache
from engine import Mode, Refusal
from engine.games.duel_terms import Proposal
from engine.games.duel_view import DuelView
from engine.kinds import Phase
from engine.targets.code import CodeRules
from engine.targets.word import WordMode
from tests.support.table import SERVER, Table

actors = st.builds(
    lambda user_id, channel_id: Actor(user_id, f"p{user_id}", SERVER, channel_id, manager=True),
    st.integers(1, 3),
    st.integers(20, 21),
)
texts = st.sampled_from(["1234", "5678", "1243", "a", "z", "ab", "ab 2", "2", "?"])
picks = st.integers(0, 20)


def guesses_in(game):
    if isinstance(game.state, DuelView):
        return sum(turn.target.used for turn in game.state.turns)
    return game.state.target.used if game.state.target and game.kind != "race" else 0


class Games(RuleBasedStateMachine):
    """`seen` is the model: the last view of each game that a use case returned."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table(Path(self.folder.name, "bot.db"))
        self.table(outages.keep_time)
        self.seen = {}
        self.messages = 0

    def teardown(self):
        self.table.db.close()
        self.folder.cleanup()

    def attempt(self, use_case, *args, **kwargs):
        with suppress(Refusal, WhichGame, moves.Unconfirmed):
            result = self.table(use_case, *args, **kwargs)
            game = result.game if isinstance(result, secrets.Receipt) else result
            if isinstance(game, GameView):
                public = self.table(boards.current, game.id)
                assert (
                    public == game
                    or (game.is_played_at_once and _for_nobody(public) == _for_nobody(game))
                    or (game.daily and game.daily.guess_not_taken)
                    or game.kind == "race"
                )
                self.seen[game.id] = public
                return game
        return None

    def games(self):
        return [self.table(boards.current, n) for (n,) in self.table.sql("SELECT id FROM games")]

    def open_duels(self):
        return [g for g in self.games() if isinstance(g.state, DuelView) and not g.over]

    @rule(actor=actors, team=st.booleans())
    def play(self, actor, team):
        self.attempt(solo.start, actor, guesses=2, team=team)

    @rule(actor=actors, text=texts)
    def guess(self, actor, text):
        self.attempt(moves.guess, actor, None, text)

    @rule(actor=actors, text=texts)
    def play_daily(self, actor, text):
        self.attempt(daily.play, actor, text)

    @rule(actor=actors, opponent=actors, game=st.sampled_from([*WordMode, *Mode]))
    def challenge(self, actor, opponent, game):
        self.attempt(duels.challenge, actor, opponent, Proposal(game, rounds=1, guesses=2))

    @precondition(open_duels)
    @rule(pick=picks, steps=st.integers(1, 7), miss=st.booleans())
    def play_a_duel_properly(self, pick, steps, miss):
        """No duel is stuck: whoever it waits for has a move, unless busy with another duel."""
        game = self.open_duels()[pick % len(self.open_duels())]
        secret, wrong = (
            ("1234", "6543") if isinstance(game.duel.terms.rules, CodeRules) else ("abba", "q")
        )
        for _ in range(steps):
            if game.over:
                return
            number = game.duel.waiting_for[pick % len(game.duel.waiting_for)]
            seat = game.seats[number]
            actor = Actor(seat.user_id, seat.name, SERVER, game.destination.channel_id)
            if game.duel.phase is Phase.PENDING:
                if not (game := self.attempt(duels.accept, actor, game.id)):
                    return
            elif game.duel.phase is Phase.SETTING:
                game = self.attempt(secrets.by_form, actor, game.id, secret)
            else:
                target = self.table(lookup.by_id, game.id).state.set_by(1 - number)
                before, first = guesses_in(game), not target.guesses
                right = target.secret  # a DM may have set it
                game = self.attempt(moves.guess, actor, game.id, wrong if miss and first else right)
                assert guesses_in(game) == before + 1
            assert game

    @precondition(lambda self: self.seen)
    @rule(
        actor=actors,
        pick=picks,
        use_case=st.sampled_from(
            [duels.accept, duels.decline, moves.forfeit, races.join, duels.rematch, moves.give_up]
        ),
    )
    def press_any_button(self, actor, pick, use_case):
        self.attempt(use_case, actor, list(self.seen)[pick % len(self.seen)])

    @rule(actor=actors, start=st.booleans())
    def race(self, actor, start):
        if (game := self.attempt(races.propose, actor, rounds=2)) and start:
            self.attempt(races.start, actor, game.id)

    @rule(actor=actors, text=texts)
    def dm(self, actor, text):
        self.messages += 1
        message = dms.DirectMessage(self.messages, 1, actor.user_id, text)
        self.table(dms.by_message, message)

    @rule(actor=actors, delete=st.booleans())
    def remove(self, actor, delete):
        if delete:
            self.table(privacy.delete, actor.user_id)
            self.seen = {game.id: game for game in self.games()}
        else:
            self.attempt(manage.end_games, actor, actor.user_id)

    @rule(seconds=st.sampled_from([31, 901, 86401]))
    def wait(self, seconds):
        self.table.clock.now += seconds
        self.table.sql("UPDATE bot SET heartbeat = ?", self.table.clock())
        self.table(upkeep.sweep)
        assert all(game.over or game.deadline > self.table.clock() for game in self.games())

    @rule(seconds=st.sampled_from([1, 86401]))
    def restart(self, seconds):
        def position():
            now = self.table.clock()
            return [(g.state, g.over or g.deadline - now) for g in self.games() if not g.daily]

        before = position()
        self.table.reopen()
        self.table.clock.now += seconds
        self.table(outages.keep_time, was_down=True)
        assert position() == before

    @invariant()
    def no_move_is_lost_and_no_game_reopens(self):
        now = {game.id: game for game in self.games()}
        for game in self.seen.values():
            assert guesses_in(now[game.id]) == guesses_in(game)
            assert not game.over or now[game.id].state == game.state

    @invariant()
    def what_is_cached_is_what_is_stored(self):
        for (game_id,) in self.table.sql("SELECT id FROM games"):
            cached = self.table(lookup.by_id, game_id)
            assert cached == games.load(self.table.db, game_id, self.table.clock(), GameCache())

    @invariant()
    def exactly_the_open_games_occupy_somebody(self):
        occupying = {n for (n,) in self.table.sql("SELECT game_id FROM playing")}
        assert occupying == {game.id for game in self.games() if not game.over and not game.daily}

    @invariant()
    def totals_agree_with_games(self):
        expected = Counter()
        for game in self.games():
            for number, seat in enumerate(game.seats):
                if seat.counted and seat.user_id:
                    if isinstance(game.state, DuelView):
                        expected[seat.user_id, "duels"] += game.duel.outcomes[number] == "win"
                    elif game.kind == "race":
                        expected[seat.user_id, "races"] += 1
                    elif game.daily:
                        expected[seat.user_id, "daily"] += game.solo.target.solved
                    else:
                        expected[seat.user_id, "solo"] += game.solo.points
        for scope in ("channel_id = 0", "channel_id != 0"):
            totals = self.table.sql(
                f"""SELECT user_id, board, sum(score) FROM totals
                    WHERE period = 'all' AND board != 'rating' AND {scope} GROUP BY 1, 2"""
            )
            assert {(user_id, board): score for user_id, board, score in totals} == dict(expected)


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=40, stateful_step_count=40, phases=["generate"])


def _for_nobody(game):
    """A duel's view without the seat that it was made for."""
    return replace(game, state=replace(game.state, guesser=None))
