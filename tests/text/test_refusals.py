"""What a refusal tells the player to use or to press is a button on it."""

import ast

from scripts.catalogues import sources

NAMED = {
    "`/play": "PLAY",
    "`/puzzle": "PUZZLE",
    "`/daily": "DAILY",
    "`/challenge": "DUEL",
    "`/race": "RACE",
    "`/board": "BOARD",
    "`/resign": "GIVE_UP",
    "**Set secret**": "SET_SECRET",
    "**Join**": "JOIN",
}


def test_each_refusal_offers_what_its_text_names():
    raised = [
        ast.unparse(node)
        for path in sources()
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if (isinstance(node, ast.Raise | ast.Return) and "Refusal(" in ast.unparse(node))
        or (isinstance(node, ast.Raise) and "N_(" in ast.unparse(node))
    ]
    named = [(each, offer) for each in raised for text, offer in NAMED.items() if text in each]
    assert len(named) > 15
    assert [each for each, offer in named if f"Offer.{offer}" not in each] == []
