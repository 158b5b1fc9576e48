"""`/help`: a short first page, and a page for each topic behind a button."""

from discord import ButtonStyle

from bot.ui import ids
from bot.ui.formatting import lines, small
from bot.ui.labels import LANGUAGES
from bot.ui.language import Language
from bot.ui.parts import Button, Post, button, card, note, note_in_rows
from engine.phrases import N_

FIRST_TOPIC = "start"

# By the topic's name in button ids: its label and its page.
_TOPICS = {
    FIRST_TOPIC: (
        N_("Overview"),
        N_("""### 🔐 Codebreaker
**`/play`** Break my secret digits. If they are 1234, the guess 1243 scores 2.2: two in the right \
place, two in the wrong place.

**`/play mode:clues`** A clue for each position instead: 1🟩 2🟩 4🟡 3🟡.

**`/play mode:word`** Find my word. Guess A in banana to see:
`_ a _ a _ a`

**`/puzzle`** A few clues, one answer.
**`/challenge`** Duel a friend, or me.

**`/race`** Everybody in the channel at once.

**`/daily`** One code a day for the whole server.
-# Tap a topic for more."""),
    ),
    "solo": (
        N_("Solo"),
        N_("""### Solo games
My code has no digit twice, and may start with 0. Say it is 1234:
- 5234 scores **3.0**: three in the right place.
- 2345 scores **0.3**: three right digits, all in the wrong place.
- In `clues` mode, 1325 gets 1🟩 3🟡 2🟡 5❌: right, misplaced, misplaced, not in the code.

In `pegs` mode, 1 to 6 may repeat. In `word` mode, guess a letter or the whole word.

Press **Guess** or use `/guess`. `/board` brings the board back; `/resign` gives up.
Par is what a good player needs; fewer guesses earn more. \
`/hint` costs the game's points. **Review** shows what to do better."""),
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
**Set secret**, and break the other's. Most points wins.
- **words:** any letters, unrated. Half the word earns 50 points.
- **dictionary:** real words, rated. **score**, **clues**, **pegs:** codes, rated. Breaking one \
earns 100, and 10 for each guess left.
- **Challenge me** at `level` easy, normal or hard.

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
**`/manage settings`** Game defaults, language, time zone, the daily channel, blocked words.
**`/manage end`** End a member's games in this channel.
**`/manage reset`** Clear the leaderboards.
With Timeout Members:
**`/moderate ban`** Keep a member out of every game here. Also `/moderate unban`, \
`/moderate list`."""),
    ),
}


def welcome(t: Language) -> Post:
    text = t(
        "Hi, I'm Codebreaker! Break my secret code, duel a friend with `/challenge`, or take on "
        "the whole channel with `/race`. I never read your chat."
    )
    pick = small(t("A manager can pick the language of shared boards and words here."))
    languages = [button(name, ids.PickLanguage(code)) for code, name in LANGUAGES.items()]
    return note_in_rows(lines(f"🔐 {text}", pick), first_steps(t), languages)


def language_tip(t: Language) -> Post:
    text = t(
        "Shared boards and words on this server are in English. A manager can change that with "
        "`/manage settings language`."
    )
    return note(f"🌐 {text}")


def first_steps(t: Language) -> list[Button]:
    return [
        button(t("Play"), ids.NewGame(), style=ButtonStyle.primary),
        button(t("Duel me"), ids.DuelComputer()),
        button(t("Daily"), ids.OpenDaily()),
        button(t("Help"), ids.Help(FIRST_TOPIC)),
    ]


def help_page(t: Language, topic: str = FIRST_TOPIC, install_link: str | None = None) -> Post:
    """A page of the help. `install_link` adds the app to a player's own account, if they may."""
    topic = topic if topic in _TOPICS else FIRST_TOPIC
    tabs = [
        button(
            t(label),
            ids.Help(name),
            style=ButtonStyle.primary if name == topic else ButtonStyle.secondary,
        )
        for name, (label, _) in _TOPICS.items()
    ]
    anywhere = None
    if install_link and topic == FIRST_TOPIC:
        anywhere = t(
            "To play in any DM or server, [add me to your account]({link}).", link=install_link
        )
    return card(lines(t(_TOPICS[topic][1]), anywhere), tabs)
