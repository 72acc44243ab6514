-- Times are seconds since 1970. Ids are never used twice, so an old link opens nothing new.

CREATE TABLE rooms (code TEXT PRIMARY KEY, saved TEXT NOT NULL) STRICT;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE teachers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    -- Argon2id, as a PHC string.
    password TEXT NOT NULL
) STRICT;

CREATE TABLE sessions (
    hash BLOB PRIMARY KEY,
    teacher INTEGER NOT NULL REFERENCES teachers ON DELETE CASCADE,
    until INTEGER NOT NULL
) STRICT;

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    closed_until INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE teaching (
    teacher INTEGER NOT NULL REFERENCES teachers ON DELETE CASCADE,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    PRIMARY KEY (teacher, class)
) STRICT;

-- Links that work once. The purpose is JSON.
CREATE TABLE links (hash BLOB PRIMARY KEY, purpose TEXT NOT NULL, until INTEGER NOT NULL) STRICT;

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The id that her rounds carry.
    player TEXT NOT NULL,
    -- It is not hashed, since her teacher can print it again.
    card TEXT NOT NULL UNIQUE,
    removed INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX pupils_by_class ON pupils (class);

CREATE TABLE tokens (
    hash BLOB NOT NULL UNIQUE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE
) STRICT;
CREATE INDEX tokens_by_pupil ON tokens (pupil);

-- A pupil has one for her card, and one for each pupil who was merged into her.
CREATE TABLE senders (
    key TEXT PRIMARY KEY,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    player TEXT NOT NULL
) STRICT;
CREATE INDEX senders_by_pupil ON senders (pupil);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    -- These three are its key. The stage is 0 if saved, 1 if given up and 2 if finished.
    round TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    stamp TEXT NOT NULL,
    -- When it was last played: by the pupil's own clock, and as a time that is never in the future.
    date TEXT NOT NULL,
    at INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    score INTEGER NOT NULL,
    level INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    -- The name of its table of scores in both languages, as JSON.
    score_table TEXT NOT NULL,
    -- Only practice has these. `passed` is NULL for play.
    passed INTEGER,
    speed REAL,
    accuracy REAL,
    on_own_file INTEGER NOT NULL,
    UNIQUE (pupil, round, ticks, stage)
) STRICT;
CREATE INDEX rounds_by_time ON rounds (pupil, at);

-- With zlib, and without any name.
CREATE TABLE replays (
    round INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
    replay BLOB NOT NULL
) STRICT;

-- It follows from the finished rounds. A value of NULL must be made again from them.
CREATE TABLE progress (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    first_stamp TEXT NOT NULL,
    last_stamp TEXT NOT NULL,
    value TEXT,
    PRIMARY KEY (pupil, game, mode)
) STRICT;

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    due TEXT NOT NULL,
    -- Otherwise `assigned` says for whom it is.
    for_all INTEGER NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    steps INTEGER NOT NULL,
    has_file INTEGER NOT NULL,
    -- JSON.
    work TEXT NOT NULL
) STRICT;
CREATE INDEX assignments_by_class ON assignments (class);

CREATE TABLE assigned (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    PRIMARY KEY (assignment, pupil)
) STRICT;

-- The rounds that were steps of an assignment.
CREATE TABLE attempts (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    pupil INTEGER NOT NULL,
    step INTEGER NOT NULL,
    passed INTEGER NOT NULL,
    -- The words and the keys, as JSON.
    missed TEXT NOT NULL,
    PRIMARY KEY (assignment, pupil, round)
) STRICT, WITHOUT ROWID;
CREATE INDEX attempts_by_round ON attempts (round);

-- An assignment whose file is still being checked. All but the file is JSON.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    until INTEGER NOT NULL,
    draft TEXT NOT NULL,
    file BLOB NOT NULL
) STRICT;
