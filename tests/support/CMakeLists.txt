snake_library(test_main SOURCES main.cpp PUBLIC doctest::doctest)
target_compile_options(test_main PRIVATE -O0)

# An object library, since nothing refers to it.
add_library(test_entropy OBJECT seeded_entropy.cpp)
target_link_libraries(test_entropy PRIVATE doctest::doctest PkgConfig::sodium)
snake_target(test_entropy)

if(WIN32)
    return()
endif()

snake_program(skipped-test SOURCES skipped_test.cpp LINK test_main)
add_test(NAME skipping COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/skipping.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

snake_library(test_support SOURCES process.cpp)
target_compile_definitions(test_support PRIVATE SNAKE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# The programs that a fleet needs beside its servers.
snake_library(test_postgres SOURCES fleet_proxy.cpp postgres.cpp PUBLIC snake_sql test_support)
target_compile_definitions(test_postgres PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
