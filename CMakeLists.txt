cmake_minimum_required(VERSION 3.25)
project(glitch-snake VERSION 1.0.0 DESCRIPTION "Networked multiplayer Snake" LANGUAGES CXX)

option(SNAKE_WINDOW "Build snake-client, which needs SFML" ON)
option(SNAKE_TESTS "Build the tests" ON)
option(SNAKE_BENCH "Build the benchmarks" OFF)
option(SNAKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SNAKE_FUZZ "Build the libFuzzer targets, which need clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

if(SNAKE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

# What every target of the project shares. Includes are written from the project's root.
function(snake_target name)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                           -Wno-missing-field-initializers)
    target_compile_definitions(${name} PRIVATE SNAKE_VERSION="${PROJECT_VERSION}")
endfunction()

# snake_library(name SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...])
function(snake_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(${name} STATIC ${arg_SOURCES})
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    snake_target(${name})
endfunction()

# snake_program(name SOURCES ... LINK libraries...)
function(snake_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LINK})
    snake_target(${name})
endfunction()

add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)

if(SNAKE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
