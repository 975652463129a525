# Apart from the window, so that the screens can be tested against real servers with no display.
snake_library(snake_desktop_platform SOURCES desktop_platform.cpp PUBLIC snake_runtime snake_view)

find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

snake_library(snake_desktop
    SOURCES events.cpp main_loop.cpp speaker.cpp window.cpp
            display.cpp # last, so that in a unity build Xlib's macros reach nothing else
    PUBLIC snake_view
    PRIVATE sfml-graphics sfml-audio PkgConfig::fontconfig PkgConfig::x11)

install(FILES glitch-snake.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
install(FILES glitch-snake.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
