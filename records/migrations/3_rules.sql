-- What each finish was set under. Every earlier one has physics revision 2. The fingerprint of its rules is
-- filled in from its replay, where it has one, when the database is next opened.
ALTER TABLE finishes ADD COLUMN physics BIGINT NOT NULL DEFAULT 2;
ALTER TABLE finishes ADD COLUMN rules TEXT;
CREATE INDEX kept_without_rules ON finishes (id) WHERE kept = 1 AND rules IS NULL;

-- What a map's boards in a mode were last served with, or else what their first time was set under.
CREATE TABLE board_rules (
    map TEXT NOT NULL,
    mode TEXT NOT NULL,
    physics BIGINT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (map, mode)
);
