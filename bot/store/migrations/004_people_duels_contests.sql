-- People

-- Challenges that ended unaccepted where the bot is not present. Each is deleted ten minutes later.
CREATE INDEX unaccepted_challenges ON games (moved_at)
WHERE by_interaction AND kind = 'duel' AND phase = 'over' AND NOT accepted;

-- The id of the DM that gave a secret is kept only while its duel is in play.
UPDATE games SET secret_dm = NULL WHERE secret_dm IS NOT NULL AND phase = 'over';

-- Deadlines

-- A daily is told from other games by its `day` alone.
DROP INDEX games_due;
DROP INDEX dailies_due;
CREATE INDEX games_due ON games (deadline) WHERE deadline IS NOT NULL AND day IS NULL;
CREATE INDEX dailies_due ON games (deadline) WHERE deadline IS NOT NULL AND day IS NOT NULL;

-- Duels

-- In a duel that exists already, equal totals stay a draw.
ALTER TABLE games ADD COLUMN breaks_ties INTEGER NOT NULL DEFAULT 0;

-- Races

-- The seconds that a last call has taken off `deadline`. They are given back if somebody answers it.
ALTER TABLE games ADD COLUMN time_cut REAL NOT NULL DEFAULT 0;

-- Puzzles

-- On a puzzle leaderboard: the player's latest streak there, and how much of it that board has seen.
ALTER TABLE totals ADD COLUMN streak_game_id INTEGER;
ALTER TABLE totals ADD COLUMN streak_solved INTEGER NOT NULL DEFAULT 0;
CREATE TEMP TABLE open_streaks AS
SELECT server_id, user_id, id, (SELECT count(*) FROM moves WHERE game_id = id) AS solved
FROM games INDEXED BY games_open CROSS JOIN seats ON game_id = id
WHERE phase != 'over' AND kind = 'puzzle';
UPDATE totals SET (streak_game_id, streak_solved) = (
    SELECT id, min(score, solved) FROM open_streaks
    WHERE server_id = totals.server_id AND user_id = totals.user_id)
WHERE board = 'puzzles' AND (server_id, user_id) IN (SELECT server_id, user_id FROM open_streaks);
DROP TABLE open_streaks;

-- Restoring

-- Days of which a restore may have lost a daily's result. They end no streak.
CREATE TABLE lost_days (
    server_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day         TEXT NOT NULL,
    restored_at REAL NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
