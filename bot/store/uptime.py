"""The bot's record of its own running: its heartbeat, its outages and its recent connections."""

from sqlite3 import Connection

from engine.days.calendar import EXCUSED_OUTAGE


def heartbeat(db: Connection) -> float | None:
    """When the bot was last known to be serving. None if it never has been."""
    last: float | None = db.execute("SELECT heartbeat FROM bot").fetchone()[0]
    return last


def downtime(db: Connection) -> float:
    """All the seconds for which the bot has been down since its first start."""
    return float(db.execute("SELECT downtime FROM bot").fetchone()[0])


def beat(db: Connection, now: float, downtime: float) -> None:
    db.execute("UPDATE bot SET heartbeat = ?, downtime = downtime + ?", (now, downtime))


def add_outage(db: Connection, began: float, ended: float) -> None:
    """Record an outage, or prolong one that ended as this began. Earlier short ones are dropped."""
    if not db.execute("UPDATE outages SET ended = ? WHERE ended = ?", (ended, began)).rowcount:
        db.execute("DELETE FROM outages WHERE ended - began < ?", (EXCUSED_OUTAGE,))
        db.execute("INSERT INTO outages VALUES (?, ?)", (began, ended))


def latest_outage(db: Connection) -> float:
    """The length of the latest outage, in seconds."""
    row = db.execute("SELECT ended - began FROM outages ORDER BY rowid DESC LIMIT 1").fetchone()
    return float(row[0]) if row else 0.0


def excused_outages(db: Connection) -> list[tuple[float, float]]:
    rows = db.execute("SELECT * FROM outages WHERE ended - began >= ?", (EXCUSED_OUTAGE,))
    return [(began, ended) for began, ended in rows]


def connection_debt(db: Connection, now: float) -> float:
    """The seconds of debt by which restarts are paced. A clock that is set back adds no debt."""
    debt, since = db.execute("SELECT connection_debt, connected_at FROM bot").fetchone()
    return max(0.0, float(debt - max(0.0, now - since)))


def set_connection_debt(db: Connection, now: float, debt: float) -> None:
    db.execute("UPDATE bot SET connection_debt = ?, connected_at = ?", (debt, now))
