snake_program(bench-replay SOURCES replay.cpp LINK test_records fmt::fmt)
