# What only the build for Windows needs: the libraries of the window and of the tests.

# A path's text is UTF-8, but GCC 12.2 reads it as Latin-1. The toolchain file puts this mended header before GCC's own.
find_file(path_header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          REQUIRED)
file(READ ${path_header} text)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
file(CONFIGURE OUTPUT ${prefix}/mended/bits/fs_path.h CONTENT "@text@" @ONLY)

host_headers(doctest-dev doctest FOUND_AS doctest TARGETS doctest::doctest FOR_TESTS)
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

own_build(freetype LICENCE docs/FTL.TXT
          ON FT_DISABLE_BZIP2 FT_DISABLE_PNG FT_DISABLE_HARFBUZZ FT_DISABLE_BROTLI FT_DISABLE_ZLIB)

# Debian's SFML source lacks the headers that SFML bundles.
host_headers(libstb-dev stb)
host_headers(libvulkan-dev vulkan vk_video)
library(sfml libsfml LICENCE license.md
        FILES src/SFML/System/*.cpp src/SFML/Window/*.cpp src/SFML/Graphics/*.cpp src/SFML/*/Win32/*.cpp
              src/SFML/Main/MainWin32.cpp
        BUT "Egl|EGL|Shape|Sprite|/Text\\.|/RenderTexture\\.|Transformable|VertexArray"
        INCLUDE include DEFINE SFML_STATIC LINK freetype opengl32 winmm
        FOUND_AS SFML TARGETS sfml-graphics sfml-main)
target_include_directories(sfml PRIVATE ${sources}/libsfml/src ${sources}/libsfml/extlibs/headers/glad/include
                           ${sources}/freetype/include ${prefix}/include/stb ${prefix}/include/vulkan)
target_compile_definitions(sfml PRIVATE UNICODE _UNICODE STBI_ONLY_PNG)

file(COPY /usr/share/fonts/opentype/unifont/unifont.otf /usr/share/fonts/opentype/unifont/unifont_upper.otf
     DESTINATION ${extras}/fonts)
