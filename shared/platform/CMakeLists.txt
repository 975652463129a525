snake_library(snake_platform
    SOURCES files.cpp key_file.cpp network.cpp standard_streams.cpp waker.cpp
    PUBLIC snake_protocol)

# The real transports. Only programs, and the libraries that run them, link this.
snake_library(snake_transports
    SOURCES enet/block_pool.cpp enet/enet_transport.cpp enet/udp_listener.cpp routes.cpp
    PUBLIC snake_platform
    PRIVATE PkgConfig::enet)
