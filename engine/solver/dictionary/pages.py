"""All the entries of one length, as compressed pages of text. A look-up unpacks one page."""

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.solver.dictionary.entry import Entry
from engine.solver.dictionary.packing import Packed, pack

Row = tuple[str, list[Entry]]
"""A text in the letters a to z, and the words that it may stand for, the commonest first."""

_ROWS_ON_A_PAGE = 200
_COMPRESSION_LEVEL = 4


class Pages(NamedTuple):
    firsts: Packed
    """The first word of each page, in the letters a to z."""
    bounds: NDArray[np.int64]
    """Where each page starts in `text`, and where the last one ends."""
    text: NDArray[np.uint8]

    @classmethod
    def of(cls, rows: Iterator[Row]) -> "Pages":
        """Compress rows that come in the order of their keys."""
        firsts, pages = [], []
        while batch := list(islice(rows, _ROWS_ON_A_PAGE)):
            firsts.append(batch[0][0])
            pages.append(zlib.compress("".join(map(_line, batch)).encode(), _COMPRESSION_LEVEL))
        bounds = np.cumsum([0, *map(len, pages)])
        return cls(pack(firsts), bounds, np.frombuffer(b"".join(pages), np.uint8))

    def find(self, on_keys: str) -> list[Entry]:
        """Give the words that these keys type, the commonest first."""
        number = int(np.searchsorted(self.firsts, pack([on_keys])[0], side="right")) - 1
        page = self._page(number) if number >= 0 else ""
        start = page.find(f"\n{on_keys}\t") + 1
        return _row(page[start:].partition("\n")[0])[1] if start else []

    def rows(self) -> Iterator[Row]:
        for number in range(len(self.firsts)):
            yield from map(_row, self._page(number).split("\n")[1:])

    def _page(self, number: int) -> str:
        return zlib.decompress(
            self.text[self.bounds[number] : self.bounds[number + 1]].data
        ).decode()


def _line(row: Row) -> str:
    on_keys, entries = row
    return f"\n{on_keys}" + "".join(
        f"\t{e.written}\t{e.base}\t{e.zipf}\t{e.is_base:d}" for e in entries
    )


def _row(line: str) -> Row:
    on_keys, *fields = line.split("\t")
    entries = (fields[at : at + 4] for at in range(0, len(fields), 4))
    return on_keys, [
        Entry(word, base, int(zipf), flag == "1") for word, base, zipf, flag in entries
    ]
