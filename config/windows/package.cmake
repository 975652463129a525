# The programs' icon, version and manifest, and the flat folder that `cmake --install` makes of them.
find_program(SNAKE_RSVG_CONVERT rsvg-convert REQUIRED)
find_program(SNAKE_ICOTOOL icotool REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/client/desktop/glitch-snake.svg)
set(icon ${PROJECT_BINARY_DIR}/glitch-snake.ico)
foreach(side 16 24 32 48 64 256)
    list(APPEND drawing_steps COMMAND ${SNAKE_RSVG_CONVERT} --width ${side} --output icon-${side}.png ${drawing})
    list(APPEND pictures --raw icon-${side}.png)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS ${drawing} VERBATIM
                   ${drawing_steps} COMMAND ${SNAKE_ICOTOOL} --create --output ${icon} ${pictures})

# The description is what the firewall's question and the Task Manager call the program.
function(snake_ship program description)
    set(script ${PROJECT_BINARY_DIR}/${program}.rc)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.rc.in ${script} @ONLY)
    set_source_files_properties(${script} PROPERTIES
        OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.manifest")
    add_library(${program}-resources OBJECT ${script})
    target_link_libraries(${program} PRIVATE ${program}-resources)
    install(TARGETS ${program} DESTINATION .)
endfunction()

snake_ship(snake-server "Glitch Snake server")
snake_ship(snake-bot "Glitch Snake bot")
if(SNAKE_WINDOW)
    snake_ship(snake-client "Glitch Snake")
endif()

install(DIRECTORY ${SNAKE_EXTRAS}/ DESTINATION .)
install(DIRECTORY ${page_folder} DESTINATION web)
install(FILES config/windows/blocked.txt DESTINATION . RENAME "If Windows blocks the game.txt")
install(FILES config/client.toml config/server.toml DESTINATION examples)
install(DIRECTORY docs/ DESTINATION docs PATTERN media EXCLUDE)
install(FILES CHANGELOG.md DESTINATION .)
