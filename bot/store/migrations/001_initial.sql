-- Times are Unix seconds and days are ISO dates. Server 0 stands for direct messages.
-- Deleting a server's row deletes everything that belongs to it.

CREATE TABLE bot (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    heartbeat REAL,                     -- when the bot was last known to be serving
    downtime  REAL NOT NULL DEFAULT 0,  -- all the seconds it has been down since its first start
    commands  TEXT                      -- fingerprint of the slash commands last synced
);
INSERT INTO bot (id) VALUES (1);

CREATE TABLE outages (  -- only those long enough to excuse a missed daily
    began REAL NOT NULL,
    ended REAL NOT NULL
);

CREATE TABLE servers (
    id            INTEGER PRIMARY KEY,
    digits        INTEGER,
    guesses       INTEGER,
    zone          TEXT NOT NULL DEFAULT 'UTC',
    floor_day     TEXT NOT NULL DEFAULT '0001-01-01',
    blocked_words TEXT NOT NULL DEFAULT '',
    daily_channel INTEGER,
    next_post_at  REAL,
    left_at       REAL
);
CREATE INDEX servers_by_next_post ON servers (next_post_at) WHERE next_post_at IS NOT NULL;
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;

-- People

CREATE TABLE players (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id);

CREATE TABLE inboxes (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    read_up_to INTEGER NOT NULL DEFAULT 0  -- the id of the last DM that was handled
);

CREATE TABLE unchallengeable (user_id INTEGER PRIMARY KEY);

CREATE TABLE challenge_pauses (
    server_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id     INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    until       REAL NOT NULL,
    PRIMARY KEY (server_id, user_id, opponent_id)
) WITHOUT ROWID;

-- Games

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: posted buttons carry it
    kind       TEXT NOT NULL,
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    board_id   INTEGER,
    -- the rules
    mode       TEXT NOT NULL,
    digits     INTEGER,
    guesses    INTEGER,
    rounds     INTEGER,
    pace       TEXT,
    level      TEXT,
    opener     INTEGER,
    day        TEXT,
    -- the state
    phase      TEXT NOT NULL,
    accepted   INTEGER NOT NULL DEFAULT 0,
    hinted     INTEGER NOT NULL DEFAULT 0,
    stop       TEXT,
    stopped_by INTEGER,
    dm_failed  INTEGER NOT NULL DEFAULT 0,  -- the prompt for this secret was refused
    unheard    INTEGER NOT NULL DEFAULT 0,  -- so was the call to the player who must act
    version    INTEGER NOT NULL DEFAULT 0,
    started_at REAL NOT NULL,
    moved_at   REAL NOT NULL,
    -- NULL once over. For a daily, a Unix time. Otherwise a Unix time less bot.downtime, so
    -- that adding to that one number extends every game at once.
    deadline   REAL
);
CREATE INDEX games_by_server ON games (server_id);
CREATE INDEX games_due ON games (deadline) WHERE deadline IS NOT NULL AND kind != 'daily';
CREATE INDEX dailies_due ON games (deadline) WHERE deadline IS NOT NULL AND kind = 'daily';
CREATE INDEX games_awaiting_secret ON games (id) WHERE phase = 'setting';

CREATE TABLE seats (  -- the only link from a game's moves to people
    game_id       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    user_id       INTEGER,  -- NULL for the computer, and for a player who deleted their data
    outcome       TEXT,
    points        INTEGER,
    counted       INTEGER,  -- whether the result went on the leaderboards
    rating        INTEGER,
    rating_change INTEGER,
    rated_duels   INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE puzzles (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    turn      INTEGER NOT NULL,
    secret    TEXT NOT NULL,
    allowance INTEGER,  -- NULL for a code without a limit, or a codeword that still awaits one
    PRIMARY KEY (game_id, turn)
) WITHOUT ROWID;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    turn    INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    guess   TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE playing (  -- open games: one of a kind per player and channel
    channel_id INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,  -- 0 for the channel's team game
    kind       TEXT NOT NULL,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (channel_id, user_id, kind)
) WITHOUT ROWID;
CREATE INDEX playing_by_game ON playing (game_id);
CREATE INDEX playing_by_user ON playing (user_id);

CREATE TABLE owed (  -- work that no interaction is waiting for, done in order of id
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game_id   INTEGER REFERENCES games ON DELETE CASCADE,  -- NULL for the server's own posts
    errand    TEXT NOT NULL,
    turn      INTEGER,
    nonce     TEXT NOT NULL,
    attempts  INTEGER NOT NULL DEFAULT 0,
    due_at    REAL NOT NULL DEFAULT 0
);
CREATE INDEX owed_by_game ON owed (game_id);

-- The daily code

CREATE TABLE daily_codes (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day       TEXT NOT NULL,
    secret    TEXT NOT NULL,
    solved    INTEGER NOT NULL DEFAULT 0,  -- by anybody
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;

CREATE TABLE daily_attempts (
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    day       TEXT NOT NULL,
    game_id   INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    outcome   TEXT,
    guesses   INTEGER,
    PRIMARY KEY (server_id, user_id, day)
) WITHOUT ROWID;
CREATE INDEX daily_attempts_by_day ON daily_attempts (server_id, day);

CREATE TABLE short_days (  -- cut short or skipped by a change of time zone
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day       TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;

-- Running totals, written in the transaction that ends a game. They go with their player.

CREATE TABLE totals (
    server_id  INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    board      TEXT NOT NULL,
    channel_id INTEGER NOT NULL,  -- 0 for the whole server
    period     TEXT NOT NULL,     -- 'all', '2026-12' or '2026-W52'
    score      INTEGER NOT NULL,
    tiebreak   INTEGER NOT NULL,
    games      INTEGER NOT NULL,
    draws      INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, board, channel_id, period),
    FOREIGN KEY (server_id, user_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX totals_ranked ON totals (server_id, board, channel_id, period, score DESC, tiebreak);

CREATE TABLE ratings (
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    duels     INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE records (
    server_id       INTEGER NOT NULL,
    user_id         INTEGER NOT NULL,
    solo_games      INTEGER NOT NULL,
    streak          INTEGER NOT NULL,
    best_streak     INTEGER NOT NULL,
    wins_by_guesses TEXT NOT NULL,  -- a JSON object
    duel_wins       INTEGER NOT NULL,
    duel_draws      INTEGER NOT NULL,
    duel_losses     INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id, user_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE rivalries (
    server_id      INTEGER NOT NULL,
    user_id        INTEGER NOT NULL,
    opponent_id    INTEGER NOT NULL,
    wins           INTEGER NOT NULL,
    draws          INTEGER NOT NULL,
    losses         INTEGER NOT NULL,
    day            TEXT NOT NULL,
    duels_that_day INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, opponent_id),
    FOREIGN KEY (server_id, user_id) REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (server_id, opponent_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX rivalries_by_opponent ON rivalries (server_id, opponent_id);
