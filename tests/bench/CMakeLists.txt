# Each benchmark is a program named bench-NAME that prints a table. `./run bench` runs them all.
include(frame.cmake)
include(netcode.cmake)
include(replay.cmake)

get_directory_property(benchmark_programs BUILDSYSTEM_TARGETS)
add_custom_target(benchmarks DEPENDS ${benchmark_programs})
