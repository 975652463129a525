snake_program(bench-replay SOURCES allocations.cpp replay.cpp LINK test_records fmt::fmt)
