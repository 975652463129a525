find_package(tomlplusplus REQUIRED)

snake_library(snake_profile
    SOURCES journal.cpp profile.cpp seat_slot.cpp settings.cpp toml_file.cpp
    PUBLIC snake_net
    PRIVATE tomlplusplus::tomlplusplus)
