# The third-party libraries for Windows, from Debian's source packages and this machine's header-only ones. Only the
# parts that the game uses are built. The game's own build then finds them in `prefix`, as it would any others.
cmake_minimum_required(VERSION 3.25)
project(windows-libraries LANGUAGES C CXX)
include(describe.cmake)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O1 -w)
add_compile_definitions(NDEBUG)

# A path's text is UTF-8, but GCC 12.2 reads it as Latin-1. The toolchain file puts this mended header before GCC's own.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          REQUIRED)
file(READ ${path_header} text)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
file(CONFIGURE OUTPUT ${prefix}/mended/bits/fs_path.h CONTENT "@text@" @ONLY)

host_headers(libboost-dev boost FOUND_AS Boost TARGETS Boost::headers LINK ws2_32 mswsock)
host_headers(libcereal-dev cereal FOUND_AS cereal TARGETS cereal::cereal)
host_headers(libcli11-dev CLI FOUND_AS CLI11 TARGETS CLI11::CLI11)
host_headers(libfmt-dev fmt FOUND_AS fmt TARGETS fmt::fmt DEFINE FMT_HEADER_ONLY)
host_headers(libspdlog-dev spdlog FOUND_AS spdlog TARGETS spdlog::spdlog DEFINE SPDLOG_FMT_EXTERNAL)
host_headers(libtomlplusplus-dev toml++ FOUND_AS tomlplusplus)
host_headers(nlohmann-json3-dev nlohmann FOUND_AS nlohmann_json TARGETS nlohmann_json::nlohmann_json)
host_headers(doctest-dev doctest FOUND_AS doctest TARGETS doctest::doctest FOR_TESTS)

library(enet enet LICENCE LICENSE FILES *.c INCLUDE include FOUND_AS libenet LINK ws2_32 winmm)
library(utf8proc utf8proc LICENCE LICENSE.md FILES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC FOUND_AS libutf8proc)
library(qrcodegen qr-code-generator LICENCE Readme.markdown FILES cpp/qrcodegen.cpp INCLUDE cpp FOUND_AS qrcodegencpp)

configure_file(${sources}/libsodium/builds/msvc/version.h ${prefix}/include/sodium/version.h COPYONLY)
library(sodium libsodium LICENCE LICENSE FILES src/libsodium/*.c RECURSE
        INCLUDE src/libsodium/include src/libsodium/include/sodium ${prefix}/include/sodium
        DEFINE SODIUM_STATIC FOUND_AS libsodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_TI_MODE HAVE_INLINE_ASM)

# SQLiteCpp's source carries SQLite, which is in the public domain.
library(sqlite3 sqlitecpp FILES sqlite3/sqlite3.c INCLUDE sqlite3 FOUND_AS SQLite3 TARGETS SQLite::SQLite3)
target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
library(SQLiteCpp sqlitecpp LICENCE LICENSE.txt FILES src/*.cpp INCLUDE include sqlite3 LINK sqlite3
        FOUND_AS SQLiteCpp TARGETS SQLiteCpp)
target_compile_definitions(SQLiteCpp PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
set_target_properties(SQLiteCpp PROPERTIES UNITY_BUILD ON)

file(CONFIGURE OUTPUT ${prefix}/include/prometheus/detail/core_export.h CONTENT "#define PROMETHEUS_CPP_CORE_EXPORT\n")
library(prometheus prometheus-cpp LICENCE LICENSE FILES core/src/*serializer.cc INCLUDE core/include
        FOUND_AS prometheus-cpp-core)

block()
    file(STRINGS ${sources}/miniupnpc/VERSION PROJECT_VERSION)
    configure_file(${sources}/miniupnpc/miniupnpcstrings.h.cmake ${prefix}/include/miniupnpcstrings.h)
endblock()
file(CREATE_LINK ${sources}/miniupnpc/include ${prefix}/include/miniupnpc SYMBOLIC)
library(miniupnpc miniupnpc LICENCE LICENSE FILES src/*.c BUT "test|valid|module|listdevices|/upnpc\\.c" INCLUDE include
        DEFINE MINIUPNP_STATICLIB LINK ws2_32 iphlpapi FOUND_AS miniupnpc)

library(rapidcheck rapidcheck FILES src/*.cpp RECURSE INCLUDE include FOUND_AS rapidcheck TARGETS rapidcheck)
set_target_properties(rapidcheck PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# FriBidi and OpenAL Soft are under the LGPL, so they are DLLs that a player can replace.
file(CONFIGURE OUTPUT ${prefix}/include/fribidi-config.h CONTENT "")
library(fribidi fribidi SHARED LICENCE COPYING FILES lib/*.c INCLUDE lib DEFINE DONT_HAVE_FRIBIDI_CONFIG_H
        FOUND_AS fribidi)
target_compile_definitions(fribidi PRIVATE FRIBIDI_BUILD HAVE_STRINGIZE HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS)

own_build(openal-soft LICENCE COPYING BSD-3Clause LICENSE-pffft fmt-*/LICENSE
          OFF ALSOFT_UTILS ALSOFT_EXAMPLES ALSOFT_EAX ALSOFT_EMBED_HRTF_DATA ALSOFT_BACKEND_DSOUND ALSOFT_BACKEND_WINMM
              ALSOFT_BACKEND_OTHERIO ALSOFT_UPDATE_BUILD_VERSION)
ExternalProject_Add_Step(openal-soft dll DEPENDEES install
                         COMMAND ${CMAKE_COMMAND} -E copy ${prefix}/bin/OpenAL32.dll ${extras})

# SDL is for gamepads alone, but DirectInput needs a hidden window from its video part.
own_build(libsdl2 LICENCE LICENSE.txt ON SDL2_DISABLE_SDL2MAIN
          OFF SDL_SHARED SDL_TEST SDL_AUDIO SDL_RENDER SDL_POWER SDL_SENSOR SDL_LOCALE SDL_MISC SDL_FILESYSTEM
              SDL_OPENGL SDL_OPENGLES SDL_VULKAN SDL_DUMMYVIDEO SDL_OFFSCREEN SDL_ASSEMBLY)

own_build(freetype LICENCE docs/FTL.TXT ON FT_DISABLE_BZIP2 FT_DISABLE_PNG FT_DISABLE_HARFBUZZ FT_DISABLE_BROTLI)

# Debian's SFML source lacks the headers that SFML bundles.
host_headers(libstb-dev stb)
host_headers(libvulkan-dev vulkan vk_video)
library(sfml libsfml LICENCE license.md
        FILES src/SFML/System/*.cpp src/SFML/Window/*.cpp src/SFML/Graphics/*.cpp src/SFML/*/Win32/*.cpp
              src/SFML/Main/MainWin32.cpp
        BUT "Egl|EGL|Shape|Sprite|/Text\\.|/RenderTexture\\.|Transformable|VertexArray"
        INCLUDE include DEFINE SFML_STATIC LINK freetype z opengl32 winmm
        FOUND_AS SFML TARGETS sfml-graphics sfml-main)
target_include_directories(sfml PRIVATE ${sources}/libsfml/src ${sources}/libsfml/extlibs/headers/glad/include
                           ${sources}/freetype/include ${prefix}/include/stb ${prefix}/include/vulkan)
target_compile_definitions(sfml PRIVATE UNICODE _UNICODE STBI_ONLY_PNG)

file(COPY /usr/share/fonts/opentype/unifont/unifont.otf /usr/share/fonts/opentype/unifont/unifont_upper.otf
     DESTINATION ${extras}/fonts)
foreach(package fonts-unifont libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base)
    keep_licence(${package} /usr/share/doc/${package}/copyright)
endforeach()
foreach(name Apache-2.0 GPL-2 GPL-3) # Debian's notices refer to these
    keep_licence(${name} /usr/share/common-licenses/${name})
endforeach()
