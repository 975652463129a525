find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

snake_library(test_records SOURCES recorded.cpp PUBLIC snake_records test_game)

snake_test(records
    SOURCES enquiry_test.cpp fixtures_test.cpp leaderboard_test.cpp network_test.cpp party_test.cpp verify_test.cpp
    LINK nlohmann_json::nlohmann_json SQLite::SQLite3 SQLiteCpp test_records test_sim)

if(WIN32)
    return()
endif()

snake_program(endless-rounds SOURCES endless_rounds.cpp LINK test_records)
target_sources(records-test PRIVATE postgres_test.cpp records_test.cpp room_table_test.cpp sql_test.cpp)
target_link_libraries(records-test PRIVATE test_postgres)
add_dependencies(records-test endless-rounds)
