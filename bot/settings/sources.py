"""Reading `config.toml`, `.env` and the environment into entries that are yet to be checked."""

import difflib
import io
import json
import re
import tomllib
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

# This parser is not public API, so python-dotenv's version is pinned. Its public readers skip a
# broken line without saying which line it was.
from dotenv.parser import parse_stream

from bot.settings.keys import BY_VARIABLE, KEYS, Key, SettingsProblem

CONFIG_FILE = Path("config.toml")
ENV_FILE = Path(".env")
LARGEST_FILE = 2**20
_QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)\s*(?:#.*)?""")


class Entry(NamedTuple):
    """One value for a setting, as it was written. `place` says where, for error messages."""

    key: Key
    raw: object
    place: str
    quoted: bool
    """Whether the value stood in quotes, so that a # in it starts no comment."""


def from_config(path: Path) -> Iterator[Entry]:
    known = {str(key): key for key in KEYS}
    for table, entries in _toml(path).items():
        named = (
            {f"[{table}] {name}": raw for name, raw in entries.items()}
            if isinstance(entries, dict)
            else {table: entries}
        )
        for name, raw in named.items():
            if name not in known:
                raise _unknown(name, str(path), known)
            yield Entry(known[name], raw, f"{name} in {path}", quoted=True)


def read_env_file(path: Path) -> tuple[dict[str, str], set[str]]:
    """Return a `.env` file's variables, and the names of those whose values stand in quotes."""
    variables, quoted = {}, {}
    for binding in parse_stream(io.StringIO(_read(path))):
        text, line = binding.original  # the text includes any blank lines before the binding
        if binding.error or (binding.key and binding.value is None):
            line += text.removesuffix(text.lstrip()).count("\n")
            raise SettingsProblem(f"{path} is not valid at line {line}. Write NAME=value.")
        if binding.key and binding.value:
            variables[binding.key] = binding.value
            quoted[binding.key] = text.partition("=")[2].lstrip().startswith(("'", '"'))
    return variables, {name for name in quoted if quoted[name]}


def from_variables(
    variables: Mapping[str, str], place: str, quoted: Container[str] = ()
) -> Iterator[Entry]:
    for name, raw in variables.items():
        if name in BY_VARIABLE:
            yield Entry(BY_VARIABLE[name], raw, f"{name} in {place}", name in quoted)
        # Refuse only near misses, as platforms set variables such as CODEBREAKER_SERVICE_HOST.
        elif name.upper().startswith("CODEB") and _closest(name, BY_VARIABLE, 0.85):
            raise _unknown(name, place, BY_VARIABLE)


def inside_quotes(text: str) -> str | None:
    """Return the value in quotes, or None if the text is not quoted. A comment may follow it."""
    quoted = _QUOTED.fullmatch(text.strip())
    return quoted and "".join(quoted.groups("")).strip()


def unwrapped(text: str) -> str:
    """Strip a value of the comment that systemd leaves on it, or the quotes that Docker leaves."""
    inside = inside_quotes(text)
    return re.split(r"(?:^|\s)#|#(?:\s|$)", text)[0].strip() if inside is None else inside


def _toml(path: Path) -> dict[str, Any]:
    # Text copied from a web page has no-break spaces, which TOML allows only inside quotes.
    text = re.sub(r"""(?m)^[^"'\n]+""", lambda m: m[0].replace("\u00a0", " "), _read(path))
    try:
        if re.sub(r"(?m)^[ \t]*#.*", "", text).count(".") > 1000:
            raise ValueError  # the parser's memory grows with the square of a key's dots
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # Only the line's number is passed on: the parser's message can quote the token.
        at = re.search(r"at line (\d+)", str(error))
        raise SettingsProblem(
            f"{path} is not valid TOML at line {at[1] if at else len(text.splitlines())}. Write "
            'each key once, as key = "text" in straight quotes or key = 4, under its [table], '
            "and paths with / between folders."
        ) from None
    except (RecursionError, ValueError):
        raise SettingsProblem(f"{path} has something too long or too deeply nested.") from None


def _closest(name: str, known: Iterable[str], cutoff: float) -> list[str]:
    spelt = {each.lower(): each for each in known}
    return [spelt[each] for each in difflib.get_close_matches(name.lower(), spelt, 1, cutoff)]


def _unknown(name: str, place: str, known: Iterable[str]) -> SettingsProblem:
    closest = _closest(name, known, 0.5)
    fix = f"Did you mean {closest[0]}?" if closest else f"The keys are {', '.join(known)}."
    shown = name if len(name) < 32 else "a very long name"  # a long one may be the token
    return SettingsProblem(f"Unknown key in {place}: {shown}. {fix}")


def _read(path: Path) -> str:
    """Read a file in UTF-8 or UTF-16, with any line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise SettingsProblem(f"{path} is larger than 1 MB. Check that it is the right file.")
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except OSError as error:
        raise SettingsProblem(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SettingsProblem(f"{path} is not UTF-8 at line {line}. Save it as UTF-8.") from None
