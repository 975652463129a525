snake_library(snake_autopilot SOURCES autopilot.cpp PUBLIC snake_netcode)

snake_program(snake-bot
    SOURCES json_lines.cpp keys_in.cpp main.cpp swarm.cpp
    LINK snake_autopilot snake_transports CLI11::CLI11 nlohmann_json::nlohmann_json)
