-- The first format. Once released it never changes: later formats are migrations from it.

-- One row. A model is current while it carries this edition, which changes when a data set comes or goes.
CREATE TABLE library (edition TEXT NOT NULL, wants_starter INTEGER NOT NULL);

-- Where rows came from. An import writes short batches under a source that is not done,
-- and the views below hide them until one last commit sets done.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('typed', 'starter', 'data', 'personal')),
    label TEXT NOT NULL,
    created TEXT NOT NULL DEFAULT (datetime('now')),
    reviews INTEGER NOT NULL DEFAULT 0,  -- how many rows it put in review_rows
    done INTEGER NOT NULL DEFAULT 0
);
INSERT INTO sources (id, kind, label, done) VALUES (1, 'typed', 'typed in Filmkin', 1);
CREATE VIEW done_sources AS SELECT id FROM sources WHERE done;

CREATE TABLE film_keys (id INTEGER PRIMARY KEY AUTOINCREMENT);

-- An import never alters facts or reviews: it writes a new row, and names itself in the old row's replaced_by.
CREATE TABLE film_rows (
    id INTEGER NOT NULL REFERENCES film_keys,
    title TEXT NOT NULL,
    original_title TEXT NOT NULL DEFAULT '',
    year INTEGER,
    genres TEXT NOT NULL DEFAULT '',  -- lists are joined by |
    directors TEXT NOT NULL DEFAULT '',
    writers TEXT NOT NULL DEFAULT '',
    "cast" TEXT NOT NULL DEFAULT '',
    keywords TEXT NOT NULL DEFAULT '',
    countries TEXT NOT NULL DEFAULT '',
    languages TEXT NOT NULL DEFAULT '',
    runtime INTEGER,
    votes INTEGER,
    average REAL,
    overview TEXT NOT NULL DEFAULT '',
    source INTEGER NOT NULL REFERENCES sources,
    replaced_by INTEGER,
    PRIMARY KEY (id, source)
);
CREATE VIEW films AS
SELECT id, title, original_title, year, genres, directors, writers, "cast", keywords, countries, languages,
    runtime, votes, average, overview
FROM film_rows WHERE source IN done_sources AND (replaced_by IS NULL OR replaced_by NOT IN done_sources);

-- The ids that a film has elsewhere. Schemes: imdb, plain, starter, tmdb, movielens, rotten-tomatoes and so on.
CREATE TABLE film_id_rows (
    film INTEGER NOT NULL REFERENCES film_keys,
    scheme TEXT NOT NULL,
    value TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (film, scheme, value, source)
) WITHOUT ROWID;
CREATE VIEW film_ids AS SELECT film, scheme, value FROM film_id_rows WHERE source IN done_sources;

-- Imported reviewers and accounts. A name is one person only within its origin; accounts have the origin ''.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    origin TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES sources,
    UNIQUE (origin, name)
);

-- Imported reviews and bare ratings. It can hold tens of millions of rows, so it has no foreign keys.
CREATE TABLE review_rows (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL,
    film INTEGER NOT NULL,
    rating REAL,
    day INTEGER,  -- days since 1970-01-01
    source INTEGER NOT NULL,
    replaced_by INTEGER,
    text TEXT NOT NULL DEFAULT ''
);
CREATE INDEX written_reviews ON review_rows (film, source, replaced_by, person, rating, day) WHERE text != '';
CREATE VIEW reviews AS
SELECT id, person, film, rating, day, source, text
FROM review_rows WHERE source IN done_sources AND (replaced_by IS NULL OR replaced_by NOT IN done_sources);

CREATE TABLE accounts (
    person INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    key TEXT NOT NULL UNIQUE,  -- the name, case-folded
    password_hash TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,  -- wrong passwords in a row
    failed_at REAL NOT NULL DEFAULT 0,
    token_hash TEXT,  -- of the remembered sign-in
    theme TEXT,
    revision INTEGER NOT NULL DEFAULT 0,  -- counts changes to marks and entries
    published INTEGER NOT NULL DEFAULT 0  -- counts changes to entries that have text
);

CREATE TABLE marks (
    person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film_keys,
    rating REAL CHECK (rating BETWEEN 0.5 AND 5),
    rated_on TEXT,
    seen INTEGER NOT NULL,
    liked INTEGER NOT NULL,
    watchlist INTEGER NOT NULL,
    listed_on TEXT,
    hidden INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (person, film)
) WITHOUT ROWID;
CREATE INDEX marks_by_film ON marks (film);

-- A viewing, a review, or both. Only those with text are shown to other people.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL,
    film INTEGER NOT NULL,
    date TEXT,
    rating REAL CHECK (rating BETWEEN 0.5 AND 5),
    text TEXT NOT NULL,
    tags TEXT NOT NULL,  -- a JSON list
    spoiler INTEGER NOT NULL,
    rewatch INTEGER NOT NULL,
    source INTEGER NOT NULL REFERENCES sources,
    FOREIGN KEY (person, film) REFERENCES marks ON DELETE CASCADE
);
CREATE INDEX entries_by_film ON entries (film, person);
CREATE INDEX entries_by_person ON entries (person, film);

-- What each action or personal import changed, for undoing it.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    label TEXT NOT NULL,
    source INTEGER NOT NULL REFERENCES sources,
    records TEXT NOT NULL  -- JSON: [[film, record before, record after(, all that imports have offered)], ...]
);
CREATE INDEX changes_by_person ON changes (person, source);

-- Doubtful matches of personal imports, and their corrections. The latest row for what was written holds.
CREATE TABLE doubts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    written TEXT NOT NULL,  -- JSON: the film as the file gave it
    film INTEGER NOT NULL,
    candidates TEXT NOT NULL,  -- JSON: film ids
    records TEXT NOT NULL,  -- JSON: the record that the file brought, and the film's before and after
    settled INTEGER NOT NULL
);
CREATE INDEX doubts_by_change ON doubts (change);

CREATE TABLE drafts (
    person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film_keys,
    entry TEXT NOT NULL,  -- JSON, as is the entry that it replaces
    replaces TEXT,
    PRIMARY KEY (person, film)
);

CREATE TABLE prompts (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    text TEXT NOT NULL
);
