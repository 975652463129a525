snake_library(snake_profile
    SOURCES player_history.cpp profile.cpp saved_session.cpp settings.cpp toml_file.cpp
    PUBLIC snake_platform
    PRIVATE fmt::fmt PkgConfig::toml)
