snake_library(snake_net SOURCES address.cpp block_pool.cpp enet_socket.cpp PUBLIC snake_wire PRIVATE PkgConfig::enet)
