add_subdirectory(play)
add_subdirectory(bot)

if(SNAKE_WINDOW)
    add_subdirectory(profile)
    add_subdirectory(view)
    snake_program(snake-client SOURCES main.cpp LINK snake_window snake_hosting CLI11::CLI11)

    install(TARGETS snake-client COMPONENT client)
    install(FILES ${PROJECT_SOURCE_DIR}/config/client.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glitch-snake COMPONENT client)
    install(FILES desktop/glitch-snake.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
    install(FILES desktop/glitch-snake.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
endif()
