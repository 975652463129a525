if(NOT TARGET cereal::cereal) # the page has its own
    find_package(cereal REQUIRED)
endif()

snake_library(snake_server_core
    SOURCES broadcaster.cpp connection_manager.cpp delta_sender.cpp enquiries.cpp feats.cpp input_buffer.cpp
            match.cpp message_handler.cpp party.cpp party_settings.cpp room.cpp room_game.cpp room_keeper.cpp
            room_manager.cpp roster.cpp rotation.cpp saved_party.cpp seating.cpp server.cpp
            session_manager.cpp settings.cpp
    PUBLIC snake_protocol
    PRIVATE cereal::cereal fmt::fmt)
