# Each benchmark is a program named bench-NAME that prints a table. `./run bench` runs them all.
include(frame.cmake)
include(netcode.cmake)
include(replay.cmake)

snake_program(bench-match SOURCES match.cpp LINK test_support fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(bench-match PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(bench-match snake-bot)

snake_program(bench-store SOURCES store.cpp LINK snake_dedicated test_postgres test_records fmt::fmt)

get_directory_property(benchmark_programs BUILDSYSTEM_TARGETS)
add_custom_target(benchmarks DEPENDS ${benchmark_programs})
