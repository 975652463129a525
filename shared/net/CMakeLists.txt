snake_library(snake_net SOURCES address.cpp PUBLIC snake_base PRIVATE PkgConfig::enet)
