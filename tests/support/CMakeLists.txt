snake_library(test_main SOURCES main.cpp PUBLIC doctest::doctest)
target_compile_options(test_main PRIVATE -O0)

if(WIN32)
    return()
endif()

snake_library(test_support SOURCES process.cpp)
target_compile_definitions(test_support PRIVATE SNAKE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
