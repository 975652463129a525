snake_library(snake_server_core
    SOURCES connection_manager.cpp delta_sender.cpp input_buffer.cpp match.cpp names.cpp party.cpp party_messages.cpp
            room.cpp room_game.cpp room_manager.cpp room_seats.cpp server.cpp server_messages.cpp session_manager.cpp
            settings.cpp
    PUBLIC snake_protocol
    PRIVATE fmt::fmt)
