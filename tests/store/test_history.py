"""The generator behind the growth benchmark writes databases that the bot could have written."""

from collections import Counter

from benchmarks import history
from bot.play import moves
from bot.play.chores import boards
from bot.play.people import my_games, standings
from bot.play.runner import Actor
from tests.support.fakes import Clock
from tests.support.table import Table


def test_generated_games_load_add_up_and_can_be_played(database):
    servers = history.generate(database, 3000, Clock()())
    table = Table(database)
    games = [table(boards.current, n) for (n,) in table.sql("SELECT id FROM games")]
    assert Counter(game.over for game in games if not game.daily) == {True: 3000, False: 300}
    assert {game.destination.server_id for game in games} == set(servers)
    assert table.sql("PRAGMA foreign_key_check") == []

    game = next(
        g
        for g in games
        if not g.over and g.kind == "solo" and g.destination.server_id == history.BIG_SERVER
    )
    player = Actor(
        game.seats[0].user_id,
        game.seats[0].name,
        game.destination.server_id,
        game.destination.channel_id,
    )
    own = [g for g in games if g.over and g.kind == "solo" and g.seats[0].user_id == player.user_id]
    points = {name: score for _, name, score in table.ranking("solo", "week", who=player)}
    assert points[player.name] == sum(g.solo.points for g in own)
    assert table.stats(player).record.solo_wins == sum(g.solo.target.solved for g in own)
    assert table(standings.stats, player, history.REGULAR).daily_streak.current == 1
    assert table(moves.guess, player, None, "9753").solo.target.used == 4
    table.db.close()


def test_listing_a_players_games_does_not_read_all_their_dailies(database):
    history.generate(database, 3000, Clock()())
    table, statements = Table(database), []
    table.db.set_trace_callback(statements.append)
    _, finished = table(my_games.overview, history.REGULAR)
    assert [each.game.kind for each in finished] == ["daily"]
    assert statements
    assert not [sql for sql in statements if "daily_attempts" in sql]
    table.db.close()
