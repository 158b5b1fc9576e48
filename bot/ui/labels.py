"""What kinds of games and the values of command options are called."""

from bot.play.manage import Setting
from bot.play.standings import Scope
from bot.ui.formatting import dotted
from bot.ui.language import Language
from engine.advice import Level
from engine.calendar import Period
from engine.digits import Mode
from engine.games import Kind
from engine.modes import AnyMode
from engine.phrases import N_
from engine.progress import DAILY, Track
from engine.standings import Leaderboard
from engine.terms import Pace
from engine.word_target import WordMode
from engine.wordlists import DICTIONARIES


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
    mode = MODE_NAMED[track.mode]
    has_lengths = isinstance(mode, Mode) and len(mode.traits.par) > 1
    length = t.plural("{count} digit", "{count} digits", track.digits) if has_lengths else None
    return dotted(mode_name(t, mode), length)


def _code_mode(mode: Mode) -> str:
    match mode:
        case Mode.SCORE:
            return N_("score: digits, and how many are right")
        case Mode.CLUES:
            return N_("clues: digits, with a clue for each")
        case Mode.PEGS:
            return N_("pegs: the classic, four pegs of six kinds")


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

PACES = {Pace.LIVE: N_("live"), Pace.SLOW: N_("slow"), Pace.DAYS: N_("days")}
LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}
LEADERBOARDS = {
    Leaderboard.SOLO: N_("solo"),
    Leaderboard.DUELS: N_("duels"),
    Leaderboard.RATING: N_("rating"),
    Leaderboard.DAILY: N_("daily"),
    Leaderboard.RACES: N_("races"),
    Leaderboard.PUZZLES: N_("puzzles"),
}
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
"""These are the names of options, which stay English."""
