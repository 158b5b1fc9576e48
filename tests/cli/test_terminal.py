import io
from unittest.mock import Mock

import pytest

from bot.cli import terminal
from bot.cli.main import main
from bot.settings import Settings
from tests.support.fakes import Codes


@pytest.fixture
def play(monkeypatch, capsys):
    def with_input(game, *lines, digits=None, guesses=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        terminal.play(game, digits, guesses, Settings(), Codes())
        return capsys.readouterr().out

    return with_input


def test_a_win_a_loss_and_goodbye(play):
    shown = play("score", "1155", "1243", "1234", "maybe", "Y", "5678", "5679", "n", guesses=2)
    expected = [
        "Welcome",
        "twice",
        "1243  2.2",
        "You win!",
        "y or n",
        "Game over",
        "1234.",
        "Thanks",
    ]
    positions = [shown.index(part) for part in expected]
    assert positions == sorted(positions)


def test_clues_and_the_end_of_input(play):
    assert play("clues", "132", digits=3).endswith("132  + ? ?\nGuess 2: \n")


def test_a_duel_names_its_winner_and_shows_no_secret_early(play):
    shown = play(
        "duel", "0", "1", "ba nana", "banana", "0", "2", "a", "a", "z", "Fig", "", "fig", "n"
    )
    assert "Rounds must be" in shown
    assert shown.index("_ a _ a _ a   misses: z") < shown.index("banana")
    assert "Totals after round 1: Player 1: 100, Player 2: 50" in shown
    assert "Game over. Player 1 wins!" in shown


def test_a_digit_duel_can_be_drawn(play):
    shown = play("duel", "1", "012", "021", "012", "987", "789", "987", "n", digits=3)
    assert "021  1.2" in shown
    assert "It's a draw!" in shown


def test_a_duel_with_equal_points_goes_to_the_quicker_player(play):
    shown = play("duel", "1", "ox", "9", "o", "x", "ox", "9", "ox", "n")
    assert "The points are equal, but Player 1 needed fewer guesses." in shown
    assert "Game over. Player 1 wins!" in shown


def test_at_a_keyboard_the_codeword_is_read_unseen_and_ctrl_c_leaves_quietly(monkeypatch, capsys):
    typed = iter(["1"])

    def read(prompt):
        for line in typed:
            return line
        raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", read)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "banana")
    assert main(["play", "duel", "--guesses", "3"]) == 0
    assert "_ _ _ _ _ _" in capsys.readouterr().out


def test_a_bad_option_is_refused_without_a_traceback(capsys):
    assert main(["play", "--digits", "12"]) == 1
    assert "3 to 9" in capsys.readouterr().err


def test_a_word_is_played_letter_by_letter(play):
    shown = play("word", "a", "z", "banana", "n")
    assert "You have 12 guesses" in shown
    assert shown.index("_ _ _ _ _ _") < shown.index("_ a _ a _ a   misses: z")
    assert "You win! Guesses: 3. Points: 84." in shown
