# What is installed on Linux, and the two Debian packages: `cpack` in the build folder makes them.
include(GNUInstallDirs)

install(TARGETS snake-server snake-bot COMPONENT server)
install(FILES server.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/glitch-snake COMPONENT server)
install(FILES glitch-snake.service DESTINATION lib/systemd/system COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glitch-snake-server
        COMPONENT server FILES_MATCHING PATTERN "*.md" PATTERN "*.py" PATTERN media EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glitch-snake-server
        COMPONENT server)

# Each package has a copy of the page, so that neither needs the other.
install(DIRECTORY ${page_folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/glitch-snake/web COMPONENT server OPTIONAL)

if(SNAKE_WINDOW)
    set(desktop ${PROJECT_SOURCE_DIR}/client/desktop)
    install(TARGETS snake-client COMPONENT client)
    install(FILES client.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glitch-snake COMPONENT client)
    install(FILES ${desktop}/glitch-snake.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
    install(FILES ${desktop}/glitch-snake.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
            COMPONENT client)
    install(DIRECTORY ${page_folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/glitch-snake/hosted-web COMPONENT client OPTIONAL)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Glitch Snake project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # or a lone component loses its name and its scripts
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME glitch-snake-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The dedicated server, its systemd unit, and snake-bot. It needs no graphics.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS "adduser, init-system-helpers")
list(APPEND CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME glitch-snake)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: play alone against bots, host for friends, or join a server.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS fonts-unifont)

include(CPack)
