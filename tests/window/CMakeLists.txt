snake_test(window SOURCES window_test.cpp LINK test_support snake_transports snake_view nlohmann_json::nlohmann_json)
add_dependencies(window-test snake-client snake-server snake-bot)
