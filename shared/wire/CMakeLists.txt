snake_library(snake_wire
    SOURCES cipher.cpp codec.cpp cookie.cpp key_file.cpp keys.cpp query.cpp
    PUBLIC snake_game
    PRIVATE cereal::cereal PkgConfig::sodium)
