-- What each server last said of its rooms, as JSON, and when by the database's clock. Only PostgreSQL's is used.
CREATE TABLE lobby (
    server TEXT NOT NULL PRIMARY KEY,
    seen BIGINT NOT NULL,
    rooms TEXT NOT NULL
);

-- How late the latest of a run's commands reached the server. Unknown for earlier and imported finishes.
ALTER TABLE finishes ADD COLUMN lateness_ms BIGINT;
