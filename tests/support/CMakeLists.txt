snake_library(test_main SOURCES main.cpp PUBLIC doctest::doctest)
target_compile_options(test_main PRIVATE -O0)
