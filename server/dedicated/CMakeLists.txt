find_package(spdlog REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

# What only snake-server has.
snake_library(snake_dedicated
    SOURCES admin.cpp admin_socket.cpp agones.cpp bans.cpp config.cpp lifecycle.cpp dedicated_server.cpp log.cpp metrics.cpp
            routes.cpp settings_table.cpp settings_text.cpp durations.cpp status.cpp http.cpp
    PUBLIC snake_runtime
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog SQLiteCpp
            PkgConfig::httplib PkgConfig::prometheus PkgConfig::toml)
