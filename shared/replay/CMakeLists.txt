snake_library(snake_replay
    SOURCES folder.cpp format.cpp old_formats.cpp recording.cpp replay.cpp round_scores.cpp writer.cpp
    PUBLIC snake_platform
    PRIVATE cereal::cereal fmt::fmt PkgConfig::sodium)
