// The tables of the store, which docs/files.md explains. Released files depend on the migrations: add only at the end.
#pragma once

#include <array>

namespace snake {

inline constexpr std::array scores_migrations{
    R"(CREATE TABLE entries (
           id       INTEGER PRIMARY KEY, -- rises with each new best, so the earlier of equals ranks first
           mode     TEXT NOT NULL,
           board    TEXT NOT NULL,       -- 'all', or a UTC date as YYYY-MM-DD
           identity TEXT NOT NULL,       -- the player's public key in hex
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,    -- of the round, in days since 1970
           replay   TEXT NOT NULL,
           UNIQUE (mode, board, identity));
       CREATE INDEX entries_by_rank ON entries (mode, board, score DESC, id);
       CREATE INDEX entries_by_replay ON entries (replay);
       CREATE TABLE history (
           id       INTEGER PRIMARY KEY, -- rises by one with each result
           mode     TEXT NOT NULL,
           identity TEXT NOT NULL,
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,
           replay   TEXT NOT NULL);)",
    R"(ALTER TABLE history ADD COLUMN room TEXT;
       ALTER TABLE history ADD COLUMN place INTEGER;)",
    // A constraint cannot be altered, so the table is made anew.
    R"(ALTER TABLE history ADD COLUMN program INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE entries RENAME TO entries_2;
       CREATE TABLE entries (
           id       INTEGER PRIMARY KEY, -- rises with each new best, so the earlier of equals ranks first
           mode     TEXT NOT NULL,
           board    TEXT NOT NULL,       -- 'all', or a UTC date as YYYY-MM-DD
           identity TEXT NOT NULL,       -- the player's public key in hex
           name     TEXT NOT NULL,
           score    INTEGER NOT NULL,
           day      INTEGER NOT NULL,    -- of the round, in days since 1970
           replay   TEXT NOT NULL,
           program  INTEGER NOT NULL DEFAULT 0,
           UNIQUE (mode, board, identity, program));
       INSERT INTO entries SELECT *, 0 FROM entries_2;
       DROP TABLE entries_2;
       CREATE INDEX entries_by_rank ON entries (mode, board, score DESC, id);
       CREATE INDEX entries_by_replay ON entries (replay);)",
    R"(ALTER TABLE entries ADD COLUMN reserve INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE history ADD COLUMN social INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE history ADD COLUMN token INTEGER;
       CREATE UNIQUE INDEX history_by_token ON history (token);
       CREATE INDEX history_of_leavers ON history (replay) WHERE place IS NULL;
       CREATE TABLE replays (
           name   TEXT PRIMARY KEY,
           ranked INTEGER NOT NULL,  -- it was once behind a board
           social INTEGER NOT NULL);
       INSERT INTO replays SELECT replay, 0, 1 FROM history
           WHERE replay <> '' AND program = 0 AND (place IS NOT NULL OR room IS NULL)
           GROUP BY replay HAVING count(DISTINCT identity) > 1;
       UPDATE history SET social = 1 WHERE replay IN (SELECT name FROM replays);
       INSERT INTO replays SELECT DISTINCT replay, 1, 0 FROM entries WHERE replay <> ''
           ON CONFLICT (name) DO UPDATE SET ranked = 1;)",
};

inline constexpr std::array bans_migrations{
    "CREATE TABLE bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, until INTEGER)",
    "CREATE TABLE mutes (identity TEXT PRIMARY KEY, name TEXT NOT NULL)",
};

// All of those, and what a data folder keeps in files. `rowid` stands for the column that SQLite gives every table.
inline constexpr std::size_t postgres_version = 1;
inline constexpr auto postgres_tables = R"(
    CREATE TABLE store (version INTEGER NOT NULL, key TEXT, sanctions_revision BIGINT NOT NULL);
    INSERT INTO store VALUES (1, NULL, 0);
    CREATE TABLE entries (
        id BIGINT PRIMARY KEY, mode TEXT COLLATE "C" NOT NULL, board TEXT COLLATE "C" NOT NULL, identity TEXT NOT NULL,
        name TEXT NOT NULL, score BIGINT NOT NULL, day INTEGER NOT NULL, replay TEXT COLLATE "C" NOT NULL,
        program INTEGER NOT NULL, reserve INTEGER NOT NULL DEFAULT 0, UNIQUE (mode, board, identity, program));
    CREATE INDEX entries_by_rank ON entries (mode, board, program, score DESC, id);
    CREATE INDEX entries_shown ON entries (mode, board) WHERE reserve = 0;
    CREATE INDEX entries_by_replay ON entries (replay);
    CREATE TABLE history (
        id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, mode TEXT NOT NULL, identity TEXT NOT NULL,
        name TEXT NOT NULL, score BIGINT NOT NULL, day INTEGER NOT NULL, replay TEXT COLLATE "C" NOT NULL, room TEXT,
        place INTEGER, program INTEGER NOT NULL DEFAULT 0, social INTEGER NOT NULL DEFAULT 0, token BIGINT UNIQUE);
    CREATE INDEX history_of_leavers ON history (replay) WHERE place IS NULL;
    CREATE TABLE replays (name TEXT COLLATE "C" PRIMARY KEY, ranked INTEGER NOT NULL, social INTEGER NOT NULL);
    CREATE TABLE replay_files (name TEXT COLLATE "C" PRIMARY KEY, content BYTEA NOT NULL);
    ALTER TABLE replay_files ALTER content SET STORAGE EXTERNAL;
    CREATE TABLE bans (
        rowid BIGSERIAL, target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, until BIGINT);
    CREATE TABLE mutes (rowid BIGSERIAL, identity TEXT PRIMARY KEY, name TEXT NOT NULL);)";

}  // namespace snake
