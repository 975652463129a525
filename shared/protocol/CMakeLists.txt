snake_library(snake_protocol
    SOURCES cipher.cpp codec.cpp cookie.cpp keys.cpp notice.cpp query.cpp
    PUBLIC snake_game snake_net
    PRIVATE cereal::cereal fmt::fmt PkgConfig::sodium)
