# The page: the portable libraries and this folder, built by Emscripten. Installing it gives a flat folder of files.
# The linker optimises our code as a whole. It is not given -flto itself, which would need other system libraries.
add_compile_options(-fwasm-exceptions -Oz -flto)
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sASSERTIONS=0 -sSTACK_SIZE=1MB -sWASM_BIGINT
                 -O1) # higher levels need Binaryen, and Debian 12's is too old
include(libraries.cmake)

# Of the platform layer it needs only files, which Emscripten keeps in memory, and the parsing of addresses.
set(platform ${PROJECT_SOURCE_DIR}/shared/platform)
snake_library(snake_platform
    SOURCES ${platform}/files.cpp ${platform}/key_file.cpp ${platform}/network.cpp ${platform}/linux/files.cpp
    PUBLIC snake_protocol PRIVATE fmt::fmt)
target_include_directories(snake_platform PRIVATE ${platform}/linux)
foreach(folder shared/base shared/game shared/net shared/protocol shared/replay server/core client/netcode
               client/languages client/profile client/view tests/web)
    add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder})
endforeach()

snake_program(game
    SOURCES game.cpp keys.cpp memory_network.cpp painter.cpp services.cpp socket_transport.cpp solo_scores.cpp
    LINK snake_server_core snake_view fmt::fmt embind)
target_link_options(game PRIVATE
    --no-entry -sENVIRONMENT=web -sEXPORT_ES6 -sEXPORTED_RUNTIME_METHODS=FS -sINCOMING_MODULE_JS_API=wasmBinary
    -sEXPORT_EXCEPTION_HANDLING_HELPERS
    -Wl,--compress-relocations # or every index is padded to five bytes
    -Wl,--strip-all # the functions' names are three quarters of the module
    -sDYNAMIC_EXECUTION=0) # the content security policy forbids eval

# Unifont is 5 MB. The page carries its Latin, Greek, Cyrillic and signs, and the browser's fonts draw the rest.
find_file(SNAKE_UNIFONT unifont.otf PATHS /usr/share/fonts/opentype/unifont NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_custom_command(OUTPUT unifont.woff2 DEPENDS ${SNAKE_UNIFONT} VERBATIM
    COMMAND hb-subset ${SNAKE_UNIFONT} --output-file unifont.otf --name-IDs *
            --unicodes 20-7e,a0-24f,370-45f,490-491,1ea0-1ef9,2010-2027,20ac,2190-2195,2588,25a0-25cf,2605-2606,2665,2713-2714
    COMMAND woff2_compress unifont.otf)

# Each language has a font of the letters in its catalogue. Arabic needs its joined forms too, which no text spells.
foreach(tag IN LISTS language_tags)
    set(catalogue ${PROJECT_SOURCE_DIR}/client/languages/${tag}.po)
    file(STRINGS ${catalogue} from_right REGEX "^msgstr \"rtl\"")
    add_custom_command(OUTPUT language-${tag}.woff2 DEPENDS ${SNAKE_UNIFONT} ${catalogue} VERBATIM
        COMMAND hb-subset ${SNAKE_UNIFONT} --output-file language-${tag}.otf --name-IDs * --text-file ${catalogue}
                --unicodes+=$<IF:$<BOOL:${from_right}>,600-6ff$<COMMA>fb50-fbff$<COMMA>fe70-fefc,20>
        COMMAND woff2_compress language-${tag}.otf)
    list(APPEND language_files ${CMAKE_CURRENT_BINARY_DIR}/language-${tag}.woff2
                               ${PROJECT_BINARY_DIR}/client/languages/language-${tag}.mo)
endforeach()
add_custom_target(font ALL DEPENDS unifont.woff2 ${language_files})
configure_file(page/language.js language.js @ONLY)

# The page hands these libraries and the font to every visitor, so their licences go with it.
file(GLOB licences /usr/share/doc/fonts-unifont/copyright /usr/share/doc/libcereal-dev/copyright
     /usr/share/doc/libfmt-dev/copyright /usr/share/doc/libtomlplusplus-dev/copyright
     ${SNAKE_WEB_SOURCES}/*/LICENSE* ${SNAKE_WEB_SOURCES}/qr-code-generator/Readme.markdown
     ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/../doc/emscripten/copyright)
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${licences} OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/licences.txt)

install(DIRECTORY page/ DESTINATION . PATTERN *.ts EXCLUDE PATTERN language.js EXCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/language.js ${language_files} DESTINATION .)
install(FILES ../desktop/glitch-snake.svg DESTINATION . RENAME icon.svg)
install(FILES $<TARGET_FILE:game> $<TARGET_FILE_DIR:game>/game.wasm ${CMAKE_CURRENT_BINARY_DIR}/licences.txt
              ${CMAKE_CURRENT_BINARY_DIR}/unifont.woff2 DESTINATION .)

# clang-tidy cannot read em++'s command line, so it is told the target and Emscripten's headers.
add_custom_target(tidy VERBATIM
    COMMAND clang-tidy-22 --quiet -p ${PROJECT_BINARY_DIR} CMakeFiles/game.dir/Unity/unity_0_cxx.cxx
            --extra-arg=--target=wasm32-unknown-emscripten --extra-arg=--sysroot=${EMSCRIPTEN_SYSROOT}
            --extra-arg=-isystem${EMSCRIPTEN_SYSROOT}/include/compat)
