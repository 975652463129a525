cmake_minimum_required(VERSION 3.25)
project(glitch-snake VERSION 4.0.0 DESCRIPTION "Networked multiplayer Snake" LANGUAGES CXX)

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
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(SNAKE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(SNAKE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# A tick spends its time in these. The rest is optimised lightly, which nearly halves the time to compile it.
set(hot_libraries snake_beast snake_game snake_netcode snake_protocol snake_server_core snake_transports)

# What every target of the project shares. Includes are written from the project's root.
function(snake_target name)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                           -Wno-missing-field-initializers)
    target_compile_definitions(${name} PRIVATE SNAKE_VERSION="${PROJECT_VERSION}")
    if(NOT name IN_LIST hot_libraries)
        target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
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

if(EMSCRIPTEN)
    add_subdirectory(client/web)
    return()
endif()

# Names the folders that hold what differs by system.
if(WIN32)
    set(system windows)
    add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
else()
    set(system linux)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)

set(page_folder ${PROJECT_SOURCE_DIR}/build/web/) # if `./run build web` has made it
if(WIN32)
    include(config/windows/package.cmake)
elseif(SNAKE_EXTRAS)
    include(config/static/package.cmake)
else()
    add_subdirectory(config)
endif()

# The core must build for any platform. This fails the build if a library of it comes to link ENet or SFML.
function(snake_require_portable library)
    get_target_property(linked ${library} LINK_LIBRARIES)
    foreach(dependency IN LISTS linked)
        if(dependency MATCHES "enet|sfml")
            message(FATAL_ERROR "${ARGN} ${library} links ${dependency}, and the core must not")
        elseif(dependency MATCHES "^snake_")
            snake_require_portable(${dependency} ${ARGN} ${library} " > ")
        endif()
    endforeach()
endfunction()

foreach(library snake_netcode snake_records snake_server_core snake_view)
    if(TARGET ${library})
        snake_require_portable(${library})
    endif()
endforeach()

if(SNAKE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
