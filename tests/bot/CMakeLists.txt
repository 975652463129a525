snake_test(bot SOURCES battlesnake_test.cpp live_test.cpp match_test.cpp player_spec_test.cpp program_test.cpp
    LINK snake_bot snake_records test_live_server test_sketch)

# It runs in closed network namespaces, and is skipped without them.
add_test(NAME bot-manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(bot-manual PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
