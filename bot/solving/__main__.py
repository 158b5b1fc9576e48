"""`python -m bot.solving FOLDER` builds every dictionary into a folder. The Dockerfile runs it."""

import subprocess
import sys
from pathlib import Path

from bot.solving import dictionary_files
from bot.solving.lexicons import BUILD_COMMAND
from engine.words.lists import LANGUAGES


def build_all(folder: Path) -> None:
    """Build the missing dictionaries, for every user to read. Any failure ends the process."""
    for language in LANGUAGES:
        if not dictionary_files.read(folder, language):
            command = [*BUILD_COMMAND, language]
            built = subprocess.check_output(command, cwd=dictionary_files.IMPORT_ROOT)
            if not dictionary_files.write(folder, language, built):
                sys.exit(1)
        dictionary_files.path_of(folder, language).chmod(0o644)


if __name__ == "__main__":
    [name] = sys.argv[1:]
    build_all(Path(name))
