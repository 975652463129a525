snake_library(test_live_server SOURCES live_server.cpp tcp_caller.cpp PUBLIC snake_netcode snake_transports test_support)
add_dependencies(test_live_server snake-server snake-bot)

snake_test(dedicated
    SOURCES admin_test.cpp agones_test.cpp backup_test.cpp bans_test.cpp command_line_test.cpp config_test.cpp
            embedded_test.cpp fleet_test.cpp http_test.cpp install_test.cpp shared_store_test.cpp
    LINK snake_dedicated test_live_server test_postgres nlohmann_json::nlohmann_json)
add_dependencies(dedicated-test endless-rounds)

add_test(NAME fat COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fat.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(fat PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)

target_compile_definitions(dedicated-test PRIVATE SNAKE_CMAKE="${CMAKE_COMMAND}" SNAKE_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Their packages bring services with them, so only CI installs these. Elsewhere their tests are skipped without them.
find_program(SNAKE_PROMTOOL promtool)
find_program(SNAKE_SYSTEMD_ANALYZE systemd-analyze)
target_compile_definitions(dedicated-test PRIVATE
    SNAKE_HAS_PROMTOOL=$<BOOL:${SNAKE_PROMTOOL}> SNAKE_HAS_SYSTEMD_ANALYZE=$<BOOL:${SNAKE_SYSTEMD_ANALYZE}>)

add_subdirectory(../websocket websocket)
