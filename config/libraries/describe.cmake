# The ways in which a library comes into `prefix`.
include(ExternalProject)

cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH base)
cmake_path(SET sources NORMALIZE ${base}/../sources)
set(prefix ${base}/prefix)
set(extras ${SNAKE_EXTRAS})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${extras})
file(MAKE_DIRECTORY ${prefix}/include ${extras}/licences)

function(keep_licence name)
    file(GLOB files ${ARGN})
    execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${files} OUTPUT_FILE ${extras}/licences/${name}.txt
                    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(keep_notices)
    foreach(package IN LISTS ARGN)
        keep_licence(${package} /usr/share/doc/${package}/copyright)
    endforeach()
endfunction()

# describe(FOUND_AS name [TARGETS ...] [INCLUDE folders...] [DEFINE ...] [LINK libraries...])
# Writes the file by which a library is found: a CMake package if it has TARGETS, and else one for pkg-config.
function(describe)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" FOUND_AS "TARGETS;INCLUDE;DEFINE;LINK")
    list(APPEND arg_INCLUDE ${prefix}/include)
    list(TRANSFORM arg_LINK PREPEND -l)
    if(arg_TARGETS)
        set(stem ${prefix}/lib/cmake/${arg_FOUND_AS}/${arg_FOUND_AS}Config)
        file(CONFIGURE OUTPUT ${stem}Version.cmake CONTENT "set(PACKAGE_VERSION_COMPATIBLE ON)\n")
        file(CONFIGURE OUTPUT ${stem}.cmake @ONLY CONTENT [[
foreach(target @arg_TARGETS@)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED)
        set_target_properties(${target} PROPERTIES
            INTERFACE_INCLUDE_DIRECTORIES "@arg_INCLUDE@" INTERFACE_COMPILE_DEFINITIONS "@arg_DEFINE@"
            INTERFACE_LINK_DIRECTORIES "@prefix@/lib" INTERFACE_LINK_LIBRARIES "@arg_LINK@")
    endif()
endforeach()
]])
    elseif(arg_FOUND_AS)
        list(TRANSFORM arg_INCLUDE REPLACE "(.+)" "-I'\\1'")
        list(TRANSFORM arg_DEFINE PREPEND -D)
        string(JOIN " " compiling ${arg_INCLUDE} ${arg_DEFINE})
        string(JOIN " " linking "-L'${prefix}/lib'" ${arg_LINK})
        file(CONFIGURE OUTPUT ${prefix}/lib/pkgconfig/${arg_FOUND_AS}.pc
             CONTENT "Name: ${arg_FOUND_AS}\nDescription:\nVersion: 0\nCflags: ${compiling}\nLibs: ${linking}\n")
    endif()
endfunction()

# host_headers(debian-package folders... [FOR_TESTS] [what describe takes])
# They are reached through links, since the rest of this machine's include folder must stay out of sight.
function(host_headers package)
    cmake_parse_arguments(PARSE_ARGV 1 arg FOR_TESTS FOUND_AS "TARGETS;DEFINE;LINK")
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        file(CREATE_LINK /usr/include/${folder} ${prefix}/include/${folder} SYMBOLIC)
    endforeach()
    if(NOT arg_FOR_TESTS)
        keep_notices(${package})
    endif()
    describe(${ARGN})
endfunction()

# library(name source-package [SHARED] [LICENCE file] FILES patterns... [RECURSE] [BUT regex] [what describe takes])
# Compiles the files here. Paths are from the source's folder.
function(library name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg "SHARED;RECURSE" "LICENCE;BUT;FOUND_AS" "FILES;TARGETS;INCLUDE;DEFINE;LINK")
    list(TRANSFORM arg_FILES PREPEND ${sources}/${package}/)
    list(TRANSFORM arg_INCLUDE PREPEND ${sources}/${package}/ REGEX "^[^/]")
    if(arg_RECURSE)
        file(GLOB_RECURSE files RELATIVE ${sources} ${arg_FILES})
    else()
        file(GLOB files RELATIVE ${sources} ${arg_FILES})
    endif()
    if(arg_BUT)
        list(FILTER files EXCLUDE REGEX ${arg_BUT})
    endif()
    list(TRANSFORM files PREPEND ${sources}/)
    set(BUILD_SHARED_LIBS ${arg_SHARED})
    add_library(${name} ${files})
    target_include_directories(${name} PRIVATE ${arg_INCLUDE} ${prefix}/include)
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
    if(arg_LICENCE)
        keep_licence(${package} ${sources}/${package}/${arg_LICENCE})
    endif()
    describe(FOUND_AS ${arg_FOUND_AS} TARGETS ${arg_TARGETS} INCLUDE ${arg_INCLUDE} DEFINE ${arg_DEFINE}
             LINK ${name} ${arg_LINK})
endfunction()

# own_build(source-package LICENCE files... [ON options...] [OFF options...])
# Runs the library's own CMake build.
function(own_build package)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LICENCE;ON;OFF")
    list(TRANSFORM arg_LICENCE PREPEND ${sources}/${package}/)
    keep_licence(${package} ${arg_LICENCE})
    list(TRANSFORM arg_ON REPLACE "(.+)" "-D\\1=ON")
    list(TRANSFORM arg_OFF REPLACE "(.+)" "-D\\1=OFF")
    ExternalProject_Add(${package} SOURCE_DIR ${sources}/${package} USES_TERMINAL_BUILD ON
        LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${prefix} -DCMAKE_BUILD_TYPE=Release
                   "-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG" "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
                   -DCMAKE_SHARED_LINKER_FLAGS_RELEASE=-s ${arg_ON} ${arg_OFF})
endfunction()
