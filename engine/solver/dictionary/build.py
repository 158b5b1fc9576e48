"""Makes the bytes of a dictionary, which `engine.solver.words.lexicon.Lexicon` reads."""

import re
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from typing import Any

import numpy as np

from engine.solver.dictionary.entry import ATTESTED, Entry, typings
from engine.solver.dictionary.pages import Pages, Row
from engine.solver.dictionary.shelves import Shelf
from engine.spelling import LIGATURES, keys
from engine.words.lists import DICTIONARY_LENGTHS

# Hardly any word lacks a vowel, but many abbreviations do.
PLAYABLE = re.compile("[a-z]*?[aeiouy][a-z]*")
_HIGHEST = 5000
"""Subtracting any `zipf` or `rank` from this leaves four digits, which sort rightly as text."""


class _Pile:
    """Lines that wait to be sorted. They are compressed, as German's would take 45 MB."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(level=1)
        self._compressed = BytesIO()

    def add(self, line: str) -> None:
        self._compressed.write(self._compressor.compress(line.encode()))

    def sorted_lines(self) -> list[bytes]:
        self._compressed.write(self._compressor.flush())
        return sorted(zlib.decompress(self._compressed.getvalue()).splitlines())


def build(entries: Iterable[Entry]) -> bytes:
    """Index each entry by every way to write it in a to z: `Straße` by `strase` and `strasse`."""
    piles = {length: _Pile() for length in DICTIONARY_LENGTHS}
    for written, base, zipf, is_base, rank in entries:
        for on_keys in _keys_of(written.lower()):
            if len(on_keys) in piles and PLAYABLE.fullmatch(on_keys):
                # As text, these lines sort by their keys, and then with the commonest word first.
                order = f"{_HIGHEST - zipf}\t{_HIGHEST - rank}"
                line = f"{on_keys}\t{order}\t{written}\t{base}\t{is_base:d}\n"
                piles[len(on_keys)].add(line)

    arrays: dict[str, Any] = {}
    for length in DICTIONARY_LENGTHS:
        lines = piles.pop(length).sorted_lines()
        legal = (line for line in lines if _HIGHEST - int(line.split(b"\t", 2)[1]) >= ATTESTED)
        for part in (Pages.of(_rows(lines)), Shelf.of(_rows(legal))):
            arrays |= {f"{name}{length}": array for name, array in part._asdict().items()}
    file = BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _keys_of(word: str) -> set[str]:
    return {keys(word)} if LIGATURES.keys().isdisjoint(word) else set(map(keys, typings(word)))


def _rows(lines: Iterable[bytes]) -> Iterator[Row]:
    split = (line.decode().split("\t") for line in lines)
    for on_keys, group in groupby(split, key=lambda fields: fields[0]):
        found = [
            Entry(word, base, _HIGHEST - int(order), flag == "1")
            for _, order, _, word, base, flag in group
        ]
        yield on_keys, found
