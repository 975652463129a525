# A server on a thread, with its data folder. snake-client links this too.
snake_library(snake_runtime
    SOURCES embedded_server.cpp game_port.cpp game_thread.cpp storage.cpp
    PUBLIC snake_transports snake_records snake_server_core Threads::Threads)
