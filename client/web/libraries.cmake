# The third-party libraries for WebAssembly, under the names that the native build gives them.
enable_language(C)
set(SNAKE_WEB_SOURCES ${PROJECT_SOURCE_DIR}/build/web-sources CACHE PATH "Where toolchain.sh unpacked the libraries")

# A header-only library of the build machine. It is reached through a link, since the rest of that machine's include
# folder must stay out of sight.
function(snake_host_headers target folder)
    find_path(${folder}_parent ${folder} PATHS /usr/local/include /usr/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
              REQUIRED)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
    file(CREATE_LINK ${${folder}_parent}/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/include)
    target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

function(snake_source_library name include_folder)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} SYSTEM PUBLIC ${include_folder})
    target_compile_options(${name} PRIVATE -w)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    add_library(PkgConfig::${name} ALIAS ${name})
endfunction()

snake_host_headers(cereal::cereal cereal)
snake_host_headers(fmt::fmt fmt FMT_HEADER_ONLY)
snake_host_headers(PkgConfig::toml toml++)

snake_source_library(utf8proc ${SNAKE_WEB_SOURCES}/utf8proc ${SNAKE_WEB_SOURCES}/utf8proc/utf8proc.c)

set(qrcodegen ${SNAKE_WEB_SOURCES}/qr-code-generator/cpp)
snake_source_library(qrcodegen ${qrcodegen} ${qrcodegen}/qrcodegen.cpp)

# The portable C of the primitives that the game and sodium_init use. It needs no configure script.
set(sodium ${SNAKE_WEB_SOURCES}/libsodium/src/libsodium)
file(GLOB_RECURSE sodium_sources ${sodium}/*.c)
set(sodium_parts
    aead/chacha20poly1305 core/ed25519/ref10 core/salsa generichash onetimeauth pwhash/argon2/argon2-
    scalarmult/crypto scalarmult/curve25519 shorthash stream/chacha20 stream/salsa20/ verify)
list(JOIN sodium_parts | sodium_parts)
list(FILTER sodium_sources INCLUDE REGEX "/crypto_(${sodium_parts})|/(codecs|core|randombytes|runtime|utils)\\.c$")
list(FILTER sodium_sources EXCLUDE REGEX "(avx2|avx512f|sse2|sse41|ssse3|xmm6|sandy2x)\\.c$")
snake_source_library(sodium ${sodium}/include ${sodium_sources})
configure_file(${SNAKE_WEB_SOURCES}/libsodium/builds/msvc/version.h include/sodium/version.h COPYONLY)
target_include_directories(sodium SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include ${sodium}/include/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN _GNU_SOURCE)
