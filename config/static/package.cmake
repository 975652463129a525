# The static server's archive, which unpacks to one flat folder. `cpack` in the build folder makes it.
snake_library(snake_name_lookup SOURCES ${CMAKE_CURRENT_LIST_DIR}/name_lookup.cpp)
foreach(program snake-server snake-bot)
    target_link_libraries(${program} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,snake_name_lookup>)
    install(TARGETS ${program} DESTINATION .)
endforeach()

install(DIRECTORY ${SNAKE_EXTRAS}/ DESTINATION .)
install(DIRECTORY ${page_folder} DESTINATION web)
install(FILES config/server.toml DESTINATION examples)
install(DIRECTORY docs/ DESTINATION docs PATTERN media EXCLUDE)

add_subdirectory(tests/static)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME glitch-snake-server-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
