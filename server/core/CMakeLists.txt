snake_library(snake_server_core
    SOURCES connection_manager.cpp input_buffer.cpp room_manager.cpp room_game.cpp names.cpp session_manager.cpp server.cpp server_messages.cpp delta_sender.cpp
    PUBLIC snake_protocol
    PRIVATE fmt::fmt)
