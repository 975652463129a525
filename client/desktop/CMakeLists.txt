# Apart from the window, so that the screens can be tested against real servers with no display.
snake_library(snake_desktop_platform SOURCES catalogues.cpp desktop_platform.cpp PUBLIC snake_runtime snake_view)

find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
pkg_check_modules(desktop REQUIRED IMPORTED_TARGET fribidi openal)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2)

set(native_sources ${system}/keys.cpp ${system}/native_window.cpp ${system}/system.cpp)
snake_library(snake_desktop
    SOURCES bidi.cpp gamepads.cpp main_loop.cpp renderer.cpp speaker.cpp window.cpp ${native_sources}
    PUBLIC snake_view
    PRIVATE sfml-graphics PkgConfig::desktop PkgConfig::sdl PkgConfig::utf8proc)

# In a unity build, the system's macros must reach nothing else.
set_source_files_properties(${native_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(WIN32)
    target_link_libraries(snake_desktop PRIVATE comctl32)
    target_link_libraries(snake_desktop INTERFACE sfml-main) # which calls `main` in a program that has no console
else()
    pkg_check_modules(native REQUIRED IMPORTED_TARGET fontconfig x11 xkbcommon xrandr)
    target_link_libraries(snake_desktop PRIVATE PkgConfig::native)
endif()
