# Apart from the window, so that the screens can be tested against real servers with no display.
snake_library(snake_desktop_platform SOURCES desktop_platform.cpp PUBLIC snake_runtime snake_view)

find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
pkg_check_modules(desktop REQUIRED IMPORTED_TARGET fontconfig fribidi x11 xkbcommon xrandr)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2)

snake_library(snake_desktop
    SOURCES bidi.cpp gamepads.cpp main_loop.cpp renderer.cpp speaker.cpp window.cpp x11.cpp x11_keys.cpp
    PUBLIC snake_view
    PRIVATE sfml-graphics sfml-audio PkgConfig::desktop PkgConfig::sdl PkgConfig::utf8proc)

# In a unity build, Xlib's macros must reach nothing else.
set_source_files_properties(x11.cpp x11_keys.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(FILES glitch-snake.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
install(FILES glitch-snake.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
