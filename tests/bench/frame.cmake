if(SNAKE_WINDOW)
    snake_program(bench-frame SOURCES frame.cpp LINK snake_desktop test_support fmt::fmt)
    add_dependencies(bench-frame snake-client)
endif()
