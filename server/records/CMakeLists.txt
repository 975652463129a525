snake_library(snake_records
    SOURCES database.cpp leaderboard.cpp records.cpp reports.cpp replay_file.cpp replay_parts.cpp replay_table.cpp
            store.cpp verify.cpp
    PUBLIC snake_replay snake_sql
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
