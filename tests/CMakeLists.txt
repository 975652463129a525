find_package(doctest REQUIRED)

# snake_test_program(name SOURCES ... LINK libraries...) makes the doctest program NAME-test.
function(snake_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    snake_program(${name}-test SOURCES ${arg_SOURCES} LINK test_main ${arg_LINK})
    target_compile_options(${name}-test PRIVATE -O0) # the work is in the libraries, and this builds twice as fast
    target_compile_definitions(${name}-test PRIVATE
        SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SNAKE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

# The same, and the CTest test NAME that runs it.
function(snake_test name)
    snake_test_program(${ARGV})
    add_test(NAME ${name} COMMAND ${name}-test)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(game)
add_subdirectory(protocol)
add_subdirectory(sim)
add_subdirectory(core)
add_subdirectory(netcode)
add_subdirectory(loopback)
add_subdirectory(records)
add_subdirectory(replay)

if(SNAKE_WINDOW)
    add_subdirectory(profile)
    add_subdirectory(view)
endif()

# The rest start the real programs through Linux's own calls.
if(WIN32)
    add_subdirectory(windows)
    return()
endif()

add_subdirectory(dedicated)
add_subdirectory(bot)

add_test(NAME toolchain COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(toolchain PROPERTIES SKIP_RETURN_CODE 77)

if(SNAKE_WINDOW)
    add_subdirectory(window)
endif()

if(SNAKE_FUZZ)
    add_subdirectory(fuzz)
endif()

if(SNAKE_BENCH)
    add_subdirectory(bench)
endif()
