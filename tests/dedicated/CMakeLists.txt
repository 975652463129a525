snake_test(dedicated
    SOURCES admin_test.cpp agones_test.cpp bans_test.cpp command_line_test.cpp config_test.cpp embedded_test.cpp
            http_test.cpp install_test.cpp live_server.cpp
    LINK snake_dedicated snake_netcode test_support nlohmann_json::nlohmann_json)
add_dependencies(dedicated-test snake-server snake-bot)
target_compile_definitions(dedicated-test PRIVATE SNAKE_CMAKE="${CMAKE_COMMAND}" SNAKE_BUILD_DIR="${PROJECT_BINARY_DIR}")

# Their packages bring services with them, so only CI installs these. Without one, its test is skipped.
find_program(SNAKE_PROMTOOL promtool)
find_program(SNAKE_SYSTEMD_ANALYZE systemd-analyze)
target_compile_definitions(dedicated-test PRIVATE
    SNAKE_HAS_PROMTOOL=$<BOOL:${SNAKE_PROMTOOL}> SNAKE_HAS_SYSTEMD_ANALYZE=$<BOOL:${SNAKE_SYSTEMD_ANALYZE}>)
