find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)

# What only snake-server has.
snake_library(snake_dedicated
    SOURCES admin.cpp admin_socket.cpp agones.cpp backup.cpp bans.cpp config.cpp lifecycle.cpp dedicated_server.cpp
            durations.cpp log.cpp metrics.cpp routes.cpp sanctions.cpp settings_table.cpp settings_text.cpp
            status.cpp store_copy.cpp word_file.cpp
    PUBLIC snake_runtime
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog SQLite::SQLite3 SQLiteCpp PkgConfig::sodium
            PkgConfig::prometheus PkgConfig::qrcodegen PkgConfig::toml)
