"""`/help`: the menu first, and a page for each topic behind a button. Also the welcome."""

from collections.abc import Container

from discord import ButtonStyle, ChannelType

from bot.store.servers import ChannelKind
from bot.ui import ids
from bot.ui.parts.components import (
    Post,
    button,
    card,
    channel_select,
    layout,
    note,
    note_in_rows,
    paragraph,
    rows,
)
from bot.ui.parts.menu import EVERYTHING, TITLE, Entry, menu, where_games_appear
from bot.ui.text.formatting import lines, small
from bot.ui.text.labels import LANGUAGES
from bot.ui.text.language import Language
from engine.phrases import N_

FIRST_TOPIC = "start"
GAMES_CHANNEL_KINDS = {
    ChannelType.text: ChannelKind.CHANNEL,
    ChannelType.news: ChannelKind.CHANNEL,
    ChannelType.forum: ChannelKind.FORUM,
    ChannelType.category: ChannelKind.CATEGORY,
}
"""What a manager may pick as the games channel."""

# Each topic's label and page, by the name that it has in button ids.
_TOPICS = {
    "solo": (
        N_("Solo"),
        N_("""### Solo games
`score` is known as Bulls and Cows. My code has no digit twice, and may start with 0. \
If it is 1234:
- 5234 scores **3.0**: three in the right place.
- 2345 scores **0.3**: three right digits, all misplaced.
- In `clues` mode, 1325 gets 1🟩 3🟡 2🟡 5❌: right, misplaced, misplaced, wrong.

In `pegs` mode, 1 to 6 may repeat. In `word` mode, guess a letter or the whole word.

Press **Guess** or use `/guess`. `/board` brings the board back; `/resign` gives up.
Fewer guesses earn more. \
After your first guess, `/hint` costs the points. \
**Review** shows what to do better."""),
    ),
    "puzzles": (
        N_("Puzzles"),
        N_("""### Puzzles
`/puzzle` gives you a few guesses with their scores. Exactly one code fits them all, so you need \
no luck, and there is no clock.
You get one answer. Solve it, and **Next** brings a harder one; miss, and your streak ends.
**Explain** goes through the solution step by step. `/leaderboard board:puzzles` has the longest \
streaks."""),
    ),
    "duels": (
        N_("Duels"),
        N_("""### Duels
`/challenge` a member, or anybody. In each round you both set a secret, by DM or with \
**Set secret**, and break the other's: codes at once, words by turns. Most points wins.
- **words:** any letters, unrated. Half the word earns 50 points.
- **dictionary:** real words, rated. **score**, **clues**, **pegs:** codes, rated. Breaking one \
earns 100, and 10 for each guess left.
- **Challenge me** at `level` easy, normal or hard.
Too few `guesses` make a duel unrated.

You have 15 minutes a move, or a day with `pace:slow`, or three with `pace:days`. \
Run out of time and you forfeit."""),
    ),
    "together": (
        N_("Together"),
        N_("""### Playing together
**`/race`** Everybody breaks the same secrets, each on a private board. \
Most points wins, and `/resign` leaves.

**`/daily`** One code, seven guesses, one game a day. Break it every day for a streak.

**`/play team:true`** One code for the whole channel. Take turns guessing.

**`/leaderboard`** Points, wins, ratings, dailies and races, by week or month.

**`/stats`** Your record, or yours against a friend.

**`/games`** Your games in play, and your latest results."""),
    ),
    "settings": (
        N_("Settings"),
        N_("""### Settings and privacy
**`/privacy challenges`** Turn being challenged off or on.
**`/privacy export`** Get all that I store about you.
**`/privacy delete`** Have it deleted. I never read channel chat.

With Manage Server:
**`/manage settings`** Channels, game defaults, language, time zone, blocked words.
**`/manage menu`** Post the menu of games, to be pinned.
**`/manage end`** End a member's games in this channel.
**`/manage reset`** Clear the leaderboards.
With Timeout Members:
**`/moderate ban`** Keep a member out of every game here. Also `/moderate unban`, \
`/moderate list`."""),
    ),
}


def welcome(t: Language, games_channel: int | None = None) -> Post:
    text = t("Hi, I'm Codebreaker! Tap a game to play. I never read your chat.")
    pick = small(t("A manager can pick my language here, and keep public games to one channel."))
    languages = [button(name, ids.PickLanguage(code)) for code, name in LANGUAGES.items()]
    where = channel_select(
        ids.PickGamesChannel(), t("Games channel: everywhere"), GAMES_CHANNEL_KINDS, games_channel
    )
    menu_text, games = menu(t, EVERYTHING, private=True)
    games[-1].append(button(t("Help"), ids.Help(FIRST_TOPIC)))
    said = lines(f"🔐 {text}", menu_text, where_games_appear(t), pick)
    return note_in_rows(said, *games, languages, [where])


def language_tip(t: Language) -> Post:
    text = t(
        "Shared boards and words on this server are in English. A manager can change that with "
        "`/manage settings language`."
    )
    return note(f"🌐 {text}")


def help_page(
    t: Language,
    offered: Container[Entry],
    topic: str = FIRST_TOPIC,
    install_link: str | None = None,
) -> Post:
    """A page of `/help`. `install_link` lets a player add the app to their own account."""
    tabs = [
        button(
            t(label),
            ids.Help(name),
            style=ButtonStyle.primary if name == topic else ButtonStyle.secondary,
        )
        for name, (label, _) in _TOPICS.items()
    ]
    if topic in _TOPICS:
        return card(t(_TOPICS[topic][1]), [button(t("All games"), ids.Help(FIRST_TOPIC)), *tabs])
    anywhere = install_link and t(
        "To play in any DM or server, [add me to your account]({link}).", link=install_link
    )
    menu_text, games = menu(t, offered)
    how_to_play = paragraph(lines(f"**{t('How to play')}**", anywhere))
    return layout([paragraph(lines(TITLE, menu_text)), *rows(*games), how_to_play, *rows(tabs)])
