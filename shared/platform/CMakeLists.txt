# What differs by system is in the folders linux and windows, in files of the same names.
snake_library(snake_platform
    SOURCES files.cpp key_file.cpp network.cpp own_addresses.cpp waker.cpp
            ${system}/files.cpp ${system}/network.cpp ${system}/processes.cpp ${system}/this_program.cpp
    PUBLIC snake_protocol Threads::Threads
    PRIVATE "$<$<PLATFORM_ID:Windows>:iphlpapi;winmm;ws2_32>")
target_include_directories(snake_platform PUBLIC ${system})

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)

snake_library(snake_http
    SOURCES http/message.cpp websocket/site.cpp
    PUBLIC snake_platform
    PRIVATE fmt::fmt PkgConfig::sodium ZLIB::ZLIB)

# All that includes Boost.Beast. It is always one translation unit, since it is slow to compile.
snake_library(snake_beast
    SOURCES http/addresses.cpp http/http.cpp http/http_client.cpp http/listener.cpp websocket/client.cpp
            websocket/stream.cpp websocket/web_port.cpp
    PUBLIC snake_http Threads::Threads
    PRIVATE Boost::headers fmt::fmt)
set_target_properties(snake_beast PROPERTIES UNITY_BUILD ON)

# The real transports. Only programs, and the libraries that run them, link this.
snake_library(snake_transports
    SOURCES enet/block_pool.cpp enet/enet_transport.cpp enet/send_batch.cpp enet/udp_listener.cpp
            port_mapper.cpp routes.cpp ${system}/private_server.cpp ${system}/udp.cpp
    PUBLIC snake_beast snake_platform
    PRIVATE fmt::fmt PkgConfig::enet PkgConfig::miniupnpc PkgConfig::sodium)

find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
pkg_check_modules(libpq IMPORTED_TARGET libpq) # the static builds and those for Windows have none

snake_library(snake_sql
    SOURCES sql/sql.cpp sql/sqlite.cpp sql/sqlite_file.cpp
    PUBLIC snake_platform
    PRIVATE fmt::fmt SQLite::SQLite3 SQLiteCpp)
if(libpq_FOUND)
    target_sources(snake_sql PRIVATE sql/postgres.cpp)
    target_link_libraries(snake_sql PRIVATE PkgConfig::libpq)
else()
    target_sources(snake_sql PRIVATE sql/no_postgres.cpp)
endif()
