find_package(SQLiteCpp REQUIRED)

snake_library(test_records SOURCES recorded.cpp PUBLIC snake_records test_game)

snake_program(endless-rounds SOURCES endless_rounds.cpp LINK test_records)

snake_test(records
    SOURCES enquiry_test.cpp fixtures_test.cpp leaderboard_test.cpp network_test.cpp party_test.cpp records_test.cpp
            verify_test.cpp
    LINK nlohmann_json::nlohmann_json SQLiteCpp test_records test_sim test_support)
add_dependencies(records-test endless-rounds)
