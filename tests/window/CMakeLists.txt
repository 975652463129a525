snake_test(window SOURCES desktop_test.cpp devices_test.cpp window_test.cpp
           LINK test_support snake_transports snake_desktop PkgConfig::sdl nlohmann_json::nlohmann_json)
add_dependencies(window-test snake-client snake-server snake-bot)

add_test(NAME client-on-fat COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fat.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(client-on-fat PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
