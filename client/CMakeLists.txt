add_subdirectory(play)
add_subdirectory(bot)
