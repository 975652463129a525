pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

snake_library(snake_profile
    SOURCES journal.cpp profile.cpp seat_slot.cpp settings.cpp toml_file.cpp
    PUBLIC snake_net
    PRIVATE PkgConfig::toml)
