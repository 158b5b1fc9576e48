"""Noticing a token that was put where it is not read. Only names are ever repeated."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from bot.settings.keys import TOKEN
from bot.settings.sources import shown

_TOKEN_NAME = re.compile(r"(?i)((discord|codebreaker|bot|app|client)[\W_]?)*toke?n")
_TOKEN_SHAPE = re.compile(r"(?<![\w-])[\w-]{23,30}\.[\w-]{6,7}\.[\w-]{27,}")
_MISNAMED = {
    f".env, with a line {TOKEN.variable}=...": "env env.txt .env.txt bot.env token.txt",
    "config.toml.": "config.toml.txt config.txt config.tml",
}


def misplaced_token(places: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    """`places` has the variables of each source, by the source's name."""
    for place, variables in places.items():
        for name, value in variables.items():
            is_like = _TOKEN_NAME.fullmatch(name) or _TOKEN_SHAPE.search(value)
            if is_like and value and name != TOKEN.variable:
                fix = f"If that is the token, name it {TOKEN.variable}."
                yield f"Found {shown(name)} in {place}. {fix}"
    if Path(".env").is_dir():
        yield ".env is a folder here, so it is not read."
    for right, names in _MISNAMED.items():
        for name in filter(lambda name: Path(name).is_file(), names.split()):
            yield f"Found the file {name}, which is not read. It must be named {right}"
