snake_library(snake_records
    SOURCES database.cpp leaderboard.cpp records.cpp reports.cpp replay_file.cpp replay_table.cpp room_table.cpp
            room_thread.cpp store.cpp verify.cpp
    PUBLIC snake_replay snake_server_core snake_sql
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
