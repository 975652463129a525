pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

snake_library(bench_hosted SOURCES hosted.cpp PUBLIC test_support fmt::fmt snake_transports)
add_dependencies(bench_hosted snake-server snake-bot)

snake_program(bench-lag SOURCES lag.cpp LINK test_sim fmt::fmt)
snake_program(bench-rules SOURCES rules.cpp LINK snake_server_core fmt::fmt)
snake_program(bench-stream SOURCES allocations.cpp stream.cpp LINK test_loopback fmt::fmt)
snake_program(bench-scale SOURCES bare_enet.cpp bare_servers.cpp bare_tcp.cpp scale.cpp LINK bench_hosted test_loopback PkgConfig::enet)
snake_program(bench-soak SOURCES sleepy_leader.cpp soak.cpp LINK bench_hosted test_loopback nlohmann_json::nlohmann_json)
snake_program(bench-fleet SOURCES crowd.cpp fleet.cpp
    LINK bench_hosted snake_autopilot test_live_server test_postgres nlohmann_json::nlohmann_json)
snake_program(bench-fairness SOURCES fairness.cpp LINK test_sim CLI11::CLI11 fmt::fmt)
snake_program(bench-party SOURCES party.cpp LINK test_sim CLI11::CLI11 fmt::fmt)
snake_program(bench-cheating SOURCES cheating.cpp LINK test_sim CLI11::CLI11 fmt::fmt)
snake_program(bench-pads SOURCES pads.cpp LINK test_sim fmt::fmt)
snake_program(bench-modes SOURCES modes.cpp LINK test_game test_sim fmt::fmt)
