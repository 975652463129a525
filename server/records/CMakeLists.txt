find_package(SQLiteCpp REQUIRED)

snake_library(snake_records
    SOURCES leaderboard.cpp recording.cpp records.cpp reports.cpp shelf.cpp store.cpp tally.cpp verify.cpp
    PUBLIC snake_replay
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json SQLiteCpp Threads::Threads)
