find_package(spdlog REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

# A server on a thread, with its data folder. snake-client links this too.
snake_library(snake_hosting
    SOURCES embedded.cpp game_thread.cpp mailbox.cpp storage.cpp
    PUBLIC snake_server_core snake_records Threads::Threads)

# What only snake-server has.
snake_library(snake_dedicated
    SOURCES admin.cpp admin_socket.cpp agones.cpp bans.cpp config.cpp dedicated.cpp host.cpp log.cpp metrics.cpp
            routes.cpp settings_table.cpp settings_text.cpp spans.cpp status.cpp web.cpp
    PUBLIC snake_hosting
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog SQLiteCpp
            PkgConfig::httplib PkgConfig::prometheus PkgConfig::toml)
