# Not a CTest test, since it needs the released programs. `./run compat` builds them and runs it.
snake_test_program(compat SOURCES compat_test.cpp LINK test_live_server test_loopback nlohmann_json::nlohmann_json)
set_target_properties(compat-test PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(compat-test snake-server snake-bot)
target_compile_definitions(compat-test PRIVATE SNAKE_RELEASES_DIR="${PROJECT_SOURCE_DIR}/build/released")
