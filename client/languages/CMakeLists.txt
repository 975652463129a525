# Compiles each TAG.po into language-TAG.mo, which the page fetches. languages.inc lists them by their own names, and
# catalogues.inc holds them for the window.
find_program(SNAKE_MSGFMT msgfmt REQUIRED)
file(GLOB catalogues CONFIGURE_DEPENDS *.po)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogues})

foreach(catalogue IN LISTS catalogues)
    cmake_path(GET catalogue STEM tag)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/language-${tag}.mo)
    execute_process(COMMAND ${SNAKE_MSGFMT} --no-hash --endianness=little --output-file=${compiled} ${catalogue}
                    COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${catalogue} text)
    if(NOT text MATCHES "msgctxt \"own name\"[\r\n]+msgid \"English\"[\r\n]+msgstr (\"[^\"]+\")")
        message(FATAL_ERROR "${catalogue} must translate \"English\" into the name of its own language.")
    endif()
    string(APPEND listed "Language{\"${tag}\", ${CMAKE_MATCH_1}},\n")
    file(READ ${compiled} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND embedded "{\"${tag}\", {${bytes}}},\n")
    list(APPEND tags ${tag})
endforeach()

file(CONFIGURE OUTPUT languages.inc CONTENT "@listed@" @ONLY)
file(CONFIGURE OUTPUT catalogues.inc CONTENT "@embedded@" @ONLY)
add_library(snake_languages INTERFACE)
target_include_directories(snake_languages INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
set(language_tags ${tags} PARENT_SCOPE)
