"""English sentences that are translated later, where they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass, field

ENGLISH = "en"


def N_(text: str) -> str:  # noqa: N802 (gettext's name for it)
    """Mark a sentence for the catalogues without translating it yet."""
    return text


@dataclass(frozen=True, slots=True)
class Phrase:
    """A whole sentence with named fields. With `plural`, the field `count` picks the form."""

    template: str
    fields: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None

    def __str__(self) -> str:
        template = self.plural if self.plural and self.fields["count"] != 1 else self.template
        return template.format_map(self.fields) if self.fields else template


def plural(one: str, many: str, count: int, **fields: object) -> Phrase:
    return Phrase(one, {"count": count, **fields}, many)
