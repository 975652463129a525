add_subdirectory(core)
add_subdirectory(records)
add_subdirectory(runtime)
add_subdirectory(dedicated)

snake_program(snake-server SOURCES main.cpp LINK snake_dedicated CLI11::CLI11 fmt::fmt)
