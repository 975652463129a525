snake_library(snake_platform SOURCES files.cpp key_file.cpp PUBLIC snake_protocol)

snake_library(snake_enet
    SOURCES enet/block_pool.cpp enet/enet_transport.cpp
    PUBLIC snake_platform
    PRIVATE PkgConfig::enet)
