-- Format 2 of the store. docs/store.md describes each column.

CREATE TABLE engines (
	id      INTEGER PRIMARY KEY,
	name    TEXT NOT NULL,
	options TEXT NOT NULL,
	member  TEXT NOT NULL,
	UNIQUE (name, options)
) STRICT;

CREATE TABLE positions (
	key INTEGER PRIMARY KEY,
	fen TEXT
) STRICT;

CREATE TABLE searches (
	id          INTEGER PRIMARY KEY,
	position    INTEGER NOT NULL REFERENCES positions,
	halfmoves   INTEGER NOT NULL,
	repeats     INTEGER NOT NULL,
	engine      INTEGER NOT NULL REFERENCES engines,
	max_time_ms INTEGER NOT NULL,
	max_nodes   INTEGER NOT NULL,
	max_depth   INTEGER NOT NULL,
	multipv     INTEGER NOT NULL,
	nodes       INTEGER NOT NULL,
	time_ms     INTEGER NOT NULL
) STRICT;
CREATE INDEX searches_by_position ON searches (position, halfmoves, repeats);

CREATE TABLE lines (
	search INTEGER NOT NULL REFERENCES searches,
	rank   INTEGER NOT NULL,
	depth  INTEGER NOT NULL,
	cp     INTEGER,
	mate   INTEGER,
	bound  TEXT NOT NULL,
	win    INTEGER,
	draw   INTEGER,
	loss   INTEGER,
	pv     TEXT NOT NULL,
	PRIMARY KEY (search, rank)
) STRICT, WITHOUT ROWID;

CREATE TABLE moves (
	id       INTEGER PRIMARY KEY,
	position INTEGER NOT NULL REFERENCES positions,
	move     TEXT NOT NULL,
	imported INTEGER NOT NULL,
	path     TEXT,
	previous INTEGER REFERENCES moves,
	played   INTEGER NOT NULL DEFAULT 0,
	UNIQUE (position, move)
) STRICT;
CREATE INDEX imported_moves ON moves (id) WHERE imported;

CREATE TABLE prepared (
	move INTEGER NOT NULL REFERENCES moves,
	side TEXT NOT NULL,
	file TEXT NOT NULL,
	PRIMARY KEY (move, file)
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
	id  INTEGER PRIMARY KEY AUTOINCREMENT,
	key TEXT NOT NULL UNIQUE,
	pgn TEXT NOT NULL
) STRICT;

CREATE TABLE attempts (
	id   INTEGER PRIMARY KEY,
	path TEXT NOT NULL,
	move TEXT,
	time INTEGER NOT NULL
) STRICT;

CREATE TABLE reviews (
	digest TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE state (
	judge    INTEGER NOT NULL DEFAULT 0,
	root     TEXT NOT NULL DEFAULT '',
	line     TEXT NOT NULL DEFAULT '',
	ply      INTEGER NOT NULL DEFAULT 0,
	given    TEXT NOT NULL DEFAULT '',
	settling TEXT NOT NULL DEFAULT '',
	player   TEXT NOT NULL DEFAULT ''
) STRICT;
INSERT INTO state DEFAULT VALUES;

CREATE TABLE cache (
	key   INTEGER PRIMARY KEY,
	entry TEXT NOT NULL
) STRICT;

CREATE TABLE summaries (
	game    INTEGER PRIMARY KEY REFERENCES games,
	summary TEXT NOT NULL,
	white   TEXT NOT NULL,
	black   TEXT NOT NULL
) STRICT;
