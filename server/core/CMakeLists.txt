snake_library(snake_server_core
    SOURCES door.cpp gate.cpp lobby.cpp match.cpp names.cpp roster.cpp server.cpp stream.cpp
    PUBLIC snake_net
    PRIVATE fmt::fmt)
