find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

snake_library(snake_records
    SOURCES leaderboard.cpp records.cpp reports.cpp replay_file.cpp replay_parts.cpp store.cpp verify.cpp
    PUBLIC snake_replay snake_sql
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json SQLite::SQLite3 SQLiteCpp Threads::Threads)
