"""The command line. Each command imports what it needs, so that the small ones start quickly."""

import argparse
import asyncio
import gc
import io
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bot.cli.memory import reserve_little
from bot.settings import SettingsProblem, load_settings
from bot.settings.paths import with_home
from bot.store.disk import backups, files
from bot.store.disk.files import DatabaseProblem
from bot.store.disk.restore import restore
from bot.version import version
from engine.codes.digits import Mode
from engine.errors import Refusal
from engine.words.lists import LANGUAGES


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows cannot encode an emoji
        sys.stdout.reconfigure(errors="backslashreplace")
    reserve_little()
    arguments = _parser().parse_args(argv)
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError):
            return _dispatch(arguments)
    except (SettingsProblem, DatabaseProblem, Refusal) as problem:
        print(problem, file=sys.stderr)
        return 1
    return 0


def _dispatch(arguments: argparse.Namespace) -> int:
    config = getattr(arguments, "config", None)
    match arguments.command:
        case "check":
            from bot.cli.check import check

            return asyncio.run(check(config))
        case "status":
            from bot.cli.status import status

            return status(load_settings(config))
        case "backup":
            target = with_home(arguments.path, "PATH")
            database = load_settings(config).database
            target = backups.file_for(database, target, time.time())
            files.backup(database, target, overwrite=arguments.force)
            print(f"Backed up to {target.resolve()}")
            return 0
        case "restore":
            database, backup = load_settings(config).database, with_home(arguments.file, "FILE")
            old = restore(database, backup)
            print(f"Restored {backup.resolve()} to {database.resolve()}")
            print(f"The old files are in {old}" if old else "There was no database to replace.")
            print("When this version starts, it calls off the duels, races and dailies in play.")
            return 0
        case "play":
            from bot.cli.terminal import play

            settings = load_settings(config, uses_database=False)
            play(arguments.game, arguments.digits, arguments.guesses, settings)
            return 0
        case "demo":
            from bot.cli.demo import demo

            return asyncio.run(
                demo(
                    load_settings(config, uses_database=False),
                    browser=not arguments.no_browser,
                    language=arguments.language,
                )
            )
        case _:
            gc.disable()  # imports make many objects but no garbage; `serve` enables it again
            from bot.cli.serve import serve

            return asyncio.run(serve(load_settings(config)))


def _parser() -> argparse.ArgumentParser:
    # SUPPRESS lets --config stand before or after the command.
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--config",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="the settings file (default: config.toml, if there is one)",
    )
    parser = argparse.ArgumentParser(
        prog="codebreaker",
        description="A Discord bot for code-breaking games. With no command, runs the bot.",
        parents=[common],
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version()}")
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[common])

    demo = command("demo", "play the real bot in a browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", choices=LANGUAGES, help="that of the server and its players")
    command("check", "check the settings, database and token, and print the invite link")
    command("status", "say whether the bot is running and connected, and what is played")
    backup = command("backup", "copy the database, even while the bot runs")
    backup.add_argument(
        "path", metavar="PATH", help="the file to write, or a folder for a dated one"
    )
    backup.add_argument("--force", action="store_true", help="overwrite PATH if it exists")
    restore = command("restore", "put a backup in the place of a stopped bot's database")
    restore.add_argument("file", metavar="FILE", help="the backup, which is left as it is")
    play = command("play", "play in this terminal")
    play.add_argument("game", nargs="?", choices=(*map(str, Mode), "word", "duel"), default="score")
    play.add_argument("--digits", type=int, help="the code's length; makes a duel one of digits")
    play.add_argument("--guesses", type=int, help="the guesses allowed; 0 is no limit, if solo")
    return parser
