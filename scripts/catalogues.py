"""Bring the template and the catalogues in bot/locale up to date: `make catalogues`."""

import ast
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from engine.phrases import ENGLISH
from engine.words.lists import LANGUAGES

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "bot" / "locale"
TEMPLATE = FOLDER / "codebreaker.pot"

# The functions that take a sentence, and how many of their first arguments are text.
KEYWORDS = {"t": 1, "N_": 1, "Refusal": 1, "plural": 2, "within": 2}
# What these say is read in a terminal or by a programmer, and stays English.
UNTRANSLATED = ("bot/cli/terminal.py", "bot/demo", "engine/solver")

_CREATED = datetime(2026, 12, 25, tzinfo=UTC)  # fixed, so that only real changes show


def sources() -> Iterator[Path]:
    for package in ("engine", "bot", "cogs"):
        for path in sorted((ROOT / package).rglob("*.py")):
            if not path.relative_to(ROOT).as_posix().startswith(UNTRANSLATED):
                yield path


def sentences(source: str) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    """Find each sentence in some code, in order, with its context. A plural is a pair.

    Babel's own extractor misses f-strings before Python 3.12, and can drop half of a plural.
    """
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        texts = tuple(
            argument.value
            for argument in call.args[: KEYWORDS.get(name, 0)]
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        )
        if len(texts) == KEYWORDS.get(name):
            yield texts if name == "plural" else texts[-1], texts[0] if name == "within" else None


def template() -> Catalog:
    catalog = _catalog(None)
    for path in sources():
        for text, context in sentences(path.read_text(encoding="utf-8")):
            catalog.add(text, None, [(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return catalog


def written(catalog: Catalog) -> bytes:
    output = io.BytesIO()
    write_po(output, catalog, width=100, include_lineno=False, ignore_obsolete=True)
    # Babel fills the headers that name people with made-up ones.
    return re.sub(
        rb'"(Report-Msgid|Last-Translator|Language-Team|Generated-By).*\n', b"", output.getvalue()
    )


def up_to_date() -> dict[Path, bytes]:
    """What each file should hold."""
    fresh = template()
    files = {TEMPLATE: written(fresh)}
    for code in (code.replace("-", "_") for code in LANGUAGES if code != ENGLISH):
        path = FOLDER / f"{code}.po"
        catalog = read_po(io.BytesIO(path.read_bytes())) if path.exists() else _catalog(code)
        catalog.update(fresh)
        files[path] = written(catalog)
    return files


def _catalog(locale: str | None) -> Catalog:
    return Catalog(
        locale=locale,
        header_comment="# Every sentence that Codebreaker says in Discord. See docs/languages.md.",
        project="Codebreaker",
        version="1",
        creation_date=_CREATED,
        revision_date=_CREATED,
        fuzzy=False,
    )


if __name__ == "__main__":
    for file, content in up_to_date().items():
        file.write_bytes(content)
