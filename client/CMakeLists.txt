add_subdirectory(play)
