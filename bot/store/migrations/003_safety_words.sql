-- Public servers

ALTER TABLE servers ADD COLUMN free_words INTEGER NOT NULL DEFAULT 1;
-- One entry to a line, as it was typed.
UPDATE servers SET blocked_words = replace(blocked_words, ' ', char(10)) WHERE blocked_words != '';

CREATE TABLE bans (  -- kept when its member deletes their data
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
) WITHOUT ROWID;

-- Until then, a challenge that was not accepted counts toward its challenger's limit.
ALTER TABLE challenge_pauses ADD COLUMN counted_until REAL NOT NULL DEFAULT 0;
-- In `challenge_pauses`, a hash under this key stands for a player who has deleted their data.
ALTER TABLE bot ADD COLUMN alias_key BLOB;
UPDATE bot SET alias_key = randomblob(16);

-- Restoring

ALTER TABLE bot ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;  -- until the first start is done
ALTER TABLE bot ADD COLUMN last_deletion REAL NOT NULL DEFAULT 0;  -- by `/privacy delete`
-- `backup_name` is now set in every backup: to '' in those that are not daily ones.

-- Names

ALTER TABLE games RENAME COLUMN call_id TO ping_id;
ALTER TABLE games RENAME COLUMN call_failed TO ping_failed;


-- Secrets, languages and races

-- The DM that gave the secret of `secret_turn`, in case its sender edits it.
ALTER TABLE games ADD COLUMN secret_dm INTEGER;
ALTER TABLE games ADD COLUMN secret_turn INTEGER;
ALTER TABLE players ADD COLUMN told_of_language INTEGER NOT NULL DEFAULT 0;
-- A record now counts every race win, and not only those of three players or more.
UPDATE records SET race_wins = max(race_wins, (
    SELECT count(*) FROM seats CROSS JOIN games ON id = game_id
    WHERE seats.user_id = records.user_id AND games.server_id = records.server_id
      AND outcome = 'win' AND kind = 'race'))
WHERE races > 0;


-- Notes and progress

CREATE TABLE notes (  -- a player's own, on the secret in play; deleted when it is revealed
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    text    TEXT NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

ALTER TABLE seats ADD COLUMN novice INTEGER NOT NULL DEFAULT 0;  -- in their first games of the mode
ALTER TABLE seats ADD COLUMN best INTEGER NOT NULL DEFAULT 0;  -- it beat their earlier wins

CREATE TABLE progress (  -- solo games without a hint, and dailies
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    mode      TEXT NOT NULL,     -- a value of the option of /stats
    digits    INTEGER NOT NULL,  -- 0 for words
    results   TEXT NOT NULL,     -- oldest first, with commas: the guesses of each win, or 0 for a loss
    PRIMARY KEY (server_id, user_id, mode, digits),
    FOREIGN KEY (server_id, user_id) REFERENCES players ON DELETE CASCADE
);
INSERT INTO progress
SELECT server_id, user_id, mode, digits, group_concat(result) FROM (
    SELECT server_id, user_id,
           CASE WHEN kind = 'daily' THEN kind WHEN mode = 'words' THEN 'word' ELSE mode END AS mode,
           coalesce(digits, 0) AS digits,
           CASE outcome WHEN 'win' THEN (SELECT max(number) FROM moves WHERE game_id = id)
                        ELSE 0 END AS result
    FROM games NOT INDEXED  -- one pass and a sort is far quicker than reading server by server
    CROSS JOIN seats ON game_id = id AND seat = 0
    WHERE kind IN ('solo', 'daily') AND NOT hinted AND outcome IS NOT NULL AND user_id IS NOT NULL
    ORDER BY 1, 2, 3, 4, moved_at, id)
GROUP BY 1, 2, 3, 4;


-- Puzzles

ALTER TABLE puzzles ADD COLUMN clues TEXT;  -- of a puzzle: its guesses, with spaces between
ALTER TABLE games ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;  -- a streak's length was posted
ALTER TABLE records ADD COLUMN best_puzzle_streak INTEGER NOT NULL DEFAULT 0;


-- Playing anywhere

-- Begun where the bot is not present, so that only answers to interactions reach its channel.
ALTER TABLE games ADD COLUMN by_interaction INTEGER NOT NULL DEFAULT 0;
-- The seconds before `deadline` at which a duellist is reminded; 0 if never, or once they have been.
ALTER TABLE games ADD COLUMN remind_before REAL NOT NULL DEFAULT 0;
UPDATE games INDEXED BY games_open SET remind_before = 8640
WHERE phase != 'over' AND pace = 'slow' AND NOT (open AND phase = 'pending');
CREATE INDEX games_to_remind ON games (deadline - remind_before) WHERE remind_before > 0;
