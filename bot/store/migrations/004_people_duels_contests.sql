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
