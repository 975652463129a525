snake_library(snake_autopilot SOURCES autopilot.cpp PUBLIC snake_netcode)

snake_library(snake_bot
    SOURCES battlesnake.cpp battlesnake_picture.cpp contestant.cpp json_lines.cpp match.cpp match_command.cpp
            match_report.cpp opening.cpp pilot.cpp player_spec.cpp program.cpp referee.cpp swarm.cpp
    PUBLIC snake_autopilot snake_replay snake_transports nlohmann_json::nlohmann_json
    PRIVATE fmt::fmt)

snake_program(snake-bot SOURCES main.cpp LINK snake_bot CLI11::CLI11)
