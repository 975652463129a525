add_subdirectory(netcode)
add_subdirectory(bot)

if(SNAKE_WINDOW)
    pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
    pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
    add_subdirectory(profile)
    add_subdirectory(view)
    add_subdirectory(desktop)
    snake_program(snake-client SOURCES main.cpp LINK snake_desktop snake_desktop_platform CLI11::CLI11)

    install(TARGETS snake-client COMPONENT client)
    install(FILES ${PROJECT_SOURCE_DIR}/config/client.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glitch-snake COMPONENT client)
endif()
