"""`/games`: where a player's games are, and how the last ones went."""

from bot.play.people.my_games import Listed
from bot.ui import ids
from bot.ui.pages.questions import game_label
from bot.ui.parts import paging
from bot.ui.parts.components import BUTTONS_PER_ROW, Post, beside, button, layout, paragraph, rows
from bot.ui.parts.menu import more_games_button
from bot.ui.text.formatting import dotted, guesses, lines, name_of, points, small, solved, when
from bot.ui.text.labels import kind_name, mode_name
from bot.ui.text.language import Language
from engine.games.duel_view import DuelView
from engine.games.puzzle_streak import PuzzleStreakView
from engine.kinds import Kind, Outcome, Phase

_ROOM_FOR_HEADINGS = 200


def my_games(t: Language, in_play: list[Listed], finished: list[Listed]) -> Post:
    entries = [_open_entry(t, each) for each in in_play]
    results = [_finished_entry(t, each) for each in finished]
    room = paging.CARD_ROOM - _ROOM_FOR_HEADINGS - paging.width("\n".join(results))
    shown = paging.fitting(entries, room)
    none = None if entries else t("None. Start one with `/play`, `/challenge` or `/race`.")
    parts = [paragraph(lines(f"### 🎲 {t('Your games in play')}", none, *entries[:shown]))]
    more = [button(t("All games in play"), ids.AllGames())] if shown < len(entries) else []
    here = [each.game for each in in_play if each.is_here]
    boards = [
        button(game_label(t, game) if in_play[1:] else t("Show board"), ids.ShowBoard(game.id))
        for game in here[: BUTTONS_PER_ROW - len(more)]  # a message has room for one row
    ]
    parts += rows(boards + more)
    if not entries:
        parts += rows([more_games_button(t)])
    if finished:
        parts.append(paragraph(f"### {t('Your latest results')}"))
    for each, text in zip(finished, results, strict=True):
        review = button(t("Review"), ids.Review(each.game.id))
        parts.append(beside(text, review) if each.reviewable else paragraph(text))
    return layout(parts)


def in_play_page(t: Language, in_play: list[Listed], number: int | None) -> Post:
    entries = [_open_entry(t, each) for each in in_play]
    return paging.page(t, f"🎲 {t('Your games in play')}", entries, number, ids.AllGames)


def _open_entry(t: Language, each: Listed) -> str:
    game = each.game
    if each.waiting_for == each.seat:
        turn = f"**{t('Your turn')}**"
    elif each.waiting_for is not None:
        turn = t("Waiting for {name}", name=name_of(t, game, each.waiting_for))
    else:
        turn = t("Not started yet") if game.state.phase is Phase.PENDING else t("Under way")
    traits = game.kind.traits
    where = f"`{traits.command}`" if traits.private else f"<#{game.destination.channel_id}>"
    if not (game.destination.in_server or traits.private):
        where = t("in a DM")
    return lines(_title(t, each), small(dotted(turn, _how_far(t, each), where)))


def _finished_entry(t: Language, each: Listed) -> str:
    result, game = each.result, each.game
    if result is None:
        how = t("No result")
    elif result.rank > 2 or (result.rank == 2 and len(game.seats) > 2):
        how = f"#{result.rank}"
    else:
        how = {Outcome.WIN: t("Won"), Outcome.DRAW: t("Drawn"), Outcome.LOSS: t("Lost")}[
            result.outcome
        ]
    earned = points(t, result.points) if result and result.points else None
    details = dotted(how, _how_far(t, each), earned)
    if game.kind is Kind.PUZZLE and result:  # a puzzle streak has a length, and no win or loss
        details = _how_far(t, each)
    return lines(_title(t, each), small(dotted(details, when(each.moved_at))))


def _how_far(t: Language, each: Listed) -> str:
    state = each.game.state
    if isinstance(state, DuelView) and state.terms.at_once and state.phase is Phase.GUESSING:
        sides = sorted(state.turns[-2:], key=lambda turn: turn.breaker != each.seat)
        own, theirs = (guesses(t, turn.target.used) for turn in sides)
        return dotted(own, f"{name_of(t, each.game, sides[1].breaker)}: {theirs}")
    return (
        solved(t, state.solved) if isinstance(state, PuzzleStreakView) else guesses(t, each.guesses)
    )


def _title(t: Language, each: Listed) -> str:
    game, title = each.game, kind_name(t, each.game.kind)
    if game.board_id:
        title = f"[{title}]({game.destination.link(game.board_id)})"
    others = (seat for seat in range(len(game.seats)) if seat != each.seat)
    against = [name_of(t, game, seat) for seat in others if not game.kind.traits.shared]
    about = t.day(game.daily.day) if game.daily else None
    mode = None if game.kind is Kind.PUZZLE else mode_name(t, each.rules.mode)
    return dotted(title, *against, about, mode)
