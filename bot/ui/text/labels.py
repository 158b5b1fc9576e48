"""What kinds of games and the values of command options are called."""

from typing import NamedTuple

from bot.play.people.manage import Setting
from bot.play.people.standings import Scope
from bot.ui.text.formatting import dotted
from bot.ui.text.language import Language
from engine.advice import Level
from engine.codes.digits import Mode
from engine.days.calendar import Period
from engine.games.duel_terms import Pace
from engine.kinds import Kind
from engine.phrases import N_
from engine.records.progress import DAILY, Track
from engine.records.standings import Leaderboard
from engine.targets.modes import AnyMode
from engine.targets.word import WordMode
from engine.words.lists import DICTIONARIES


def kind_name(t: Language, kind: Kind) -> str:
    match kind:
        case Kind.SOLO:
            return t("Solo game")
        case Kind.TEAM:
            return t("Team game")
        case Kind.DAILY:
            return t("Daily code")
        case Kind.DUEL:
            return t("Duel")
        case Kind.RACE:
            return t("Race")
        case Kind.PUZZLE:
            return t("Puzzle streak")


def mode_name(t: Language, mode: AnyMode) -> str:
    match mode:
        case Mode.SCORE:
            return t.within("game mode", "Score")
        case Mode.CLUES:
            return t.within("game mode", "Clues")
        case Mode.PEGS:
            return t.within("game mode", "Pegs")
        case WordMode.DICTIONARY:
            return t.within("game mode", "Word")
        case WordMode.FREE:
            return t.within("game mode", "Any letters")


def track_name(t: Language, track: Track) -> str:
    if track.mode == DAILY:
        return kind_name(t, Kind.DAILY)
    length = t.plural("{count} digit", "{count} digits", track.digits) if track.has_length else None
    return dotted(mode_name(t, MODE_NAMED[track.mode]), length)


def _code_mode(mode: Mode) -> str:
    match mode:
        case Mode.SCORE:
            return N_("score: digits, and how many are right")
        case Mode.CLUES:
            return N_("clues: digits, with a clue for each")
        case Mode.PEGS:
            return N_("pegs: the classic, four pegs of six kinds")


def _pace(pace: Pace) -> str:
    match pace:
        case Pace.LIVE:
            return N_("live")
        case Pace.SLOW:
            return N_("slow")
        case Pace.DAYS:
            return N_("days")


def time_per_move(t: Language, pace: Pace) -> str:
    match pace:
        case Pace.LIVE:
            return t("15 minutes a move")
        case Pace.SLOW:
            return t("24 hours a move")
        case Pace.DAYS:
            return t("3 days a move")


class LeaderboardTexts(NamedTuple):
    """The English texts about one leaderboard, which are translated where they are used."""

    choice: str
    title: str
    how_to_join: str


def leaderboard_texts(leaderboard: Leaderboard) -> LeaderboardTexts:
    match leaderboard:
        case Leaderboard.SOLO:
            how = N_("Win a game of `/play` without a hint to get on it.")
            return LeaderboardTexts(N_("solo"), N_("Solo leaderboard"), how)
        case Leaderboard.DUELS:
            how = N_("Win or draw a `/challenge` to get on it.")
            return LeaderboardTexts(N_("duels"), N_("Duels leaderboard"), how)
        case Leaderboard.RATING:
            how = N_("Finish a rated `/challenge`, with digits or `game:dictionary`, to get on it.")
            return LeaderboardTexts(N_("rating"), N_("Rating leaderboard"), how)
        case Leaderboard.DAILY:
            how = N_("Break a `/daily` code to get on it.")
            return LeaderboardTexts(N_("daily"), N_("Daily leaderboard"), how)
        case Leaderboard.RACES:
            how = N_("Win a `/race` of three or more players to get on it.")
            return LeaderboardTexts(N_("races"), N_("Races leaderboard"), how)
        case Leaderboard.PUZZLES:
            how = N_("Solve a `/puzzle` to get on it.")
            return LeaderboardTexts(N_("puzzles"), N_("Puzzles leaderboard"), how)


_CODES = {mode.value: _code_mode(mode) for mode in Mode}
MODES = _CODES | {"word": N_("word: an everyday word, letter by letter")}
STATS_MODES = MODES | {DAILY: N_("daily: the code of the day")}
DUEL_GAMES = {
    "words": N_("words: any letters, unrated"),
    "dictionary": N_("dictionary: real words, rated"),
} | _CODES
MODE_NAMED: dict[str, AnyMode] = {
    **{mode.value: mode for mode in Mode},
    "word": WordMode.DICTIONARY,
    "dictionary": WordMode.DICTIONARY,
    "words": WordMode.FREE,
}
"""The mode that each value of the options `mode` and `game` stands for."""

PACES = {pace: _pace(pace) for pace in Pace}
LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
LEADERBOARDS = {each: leaderboard_texts(each).choice for each in Leaderboard}
PERIODS = {
    Period.ALL: N_("all"),
    Period.MONTH: N_("month"),
    Period.WEEK: N_("week"),
    Period.LAST_MONTH: N_("last month"),
    Period.LAST_WEEK: N_("last week"),
}
SCOPES = {Scope.SERVER: N_("server"), Scope.CHANNEL: N_("channel")}
LANGUAGES = {code: dictionary.name for code, dictionary in DICTIONARIES.items()}
SETTINGS = {setting: setting.value for setting in Setting}
"""The choices of `clear` in `/manage settings`. They name options, and so stay English."""
