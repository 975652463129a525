# The third-party libraries of the programs that carry their own: those for Windows, and the static ones for Linux. They
# come from Debian's source packages and this machine's header-only ones, and only the parts that the game uses are
# built. The game's own build then finds them in `prefix`, as it would any others.
cmake_minimum_required(VERSION 3.25)
project(libraries LANGUAGES C CXX)
include(describe.cmake)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O1 -w)
add_compile_definitions(NDEBUG)
if(WIN32)
    set(sockets ws2_32 mswsock winmm iphlpapi)
else()
    add_compile_definitions(_GNU_SOURCE)
endif()

host_headers(libboost-dev boost FOUND_AS Boost TARGETS Boost::headers LINK ${sockets})
host_headers(libcereal-dev cereal FOUND_AS cereal TARGETS cereal::cereal)
host_headers(libcli11-dev CLI FOUND_AS CLI11 TARGETS CLI11::CLI11)
host_headers(libfmt-dev fmt FOUND_AS fmt TARGETS fmt::fmt DEFINE FMT_HEADER_ONLY)
host_headers(libspdlog-dev spdlog FOUND_AS spdlog TARGETS spdlog::spdlog DEFINE SPDLOG_FMT_EXTERNAL)
host_headers(libtomlplusplus-dev toml++ FOUND_AS tomlplusplus)
host_headers(nlohmann-json3-dev nlohmann FOUND_AS nlohmann_json TARGETS nlohmann_json::nlohmann_json)

library(enet enet LICENCE LICENSE FILES *.c INCLUDE include FOUND_AS libenet LINK ${sockets})
target_compile_definitions(enet PRIVATE HAS_FCNTL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_NTOP HAS_INET_PTON
                           HAS_MSGHDR_FLAGS HAS_POLL HAS_SOCKLEN_T) # only its code for Unix reads these
library(z zlib LICENCE LICENSE FILES *.c BUT /gz INCLUDE . FOUND_AS ZLIB TARGETS ZLIB::ZLIB)
library(utf8proc utf8proc LICENCE LICENSE.md FILES utf8proc.c INCLUDE . DEFINE UTF8PROC_STATIC FOUND_AS libutf8proc)
library(qrcodegen qr-code-generator LICENCE Readme.markdown FILES cpp/qrcodegen.cpp INCLUDE cpp FOUND_AS qrcodegencpp)

configure_file(${sources}/libsodium/builds/msvc/version.h ${prefix}/include/sodium/version.h COPYONLY)
library(sodium libsodium LICENCE LICENSE FILES src/libsodium/*.c RECURSE
        INCLUDE src/libsodium/include src/libsodium/include/sodium ${prefix}/include/sodium
        DEFINE SODIUM_STATIC FOUND_AS libsodium)
target_compile_definitions(sodium PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN HAVE_TI_MODE HAVE_INLINE_ASM)
if(NOT WIN32)
    target_compile_definitions(sodium PRIVATE HAVE_EXPLICIT_BZERO HAVE_GETRANDOM HAVE_PTHREAD HAVE_SYS_RANDOM_H)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64") # its vector code, which it uses if the processor has the instructions
    target_compile_definitions(sodium PRIVATE HAVE_CPUID HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H HAVE_SMMINTRIN_H HAVE_TMMINTRIN_H)
endif()

# Every packet passes through these.
set_target_properties(enet sodium PROPERTIES COMPILE_OPTIONS "-O2;-w")

# SQLiteCpp's source carries SQLite, which is in the public domain.
library(sqlite3 sqlitecpp FILES sqlite3/sqlite3.c INCLUDE sqlite3 FOUND_AS SQLite3 TARGETS SQLite::SQLite3)
target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
library(SQLiteCpp sqlitecpp LICENCE LICENSE.txt FILES src/*.cpp INCLUDE include sqlite3 LINK sqlite3
        FOUND_AS SQLiteCpp TARGETS SQLiteCpp)
target_compile_definitions(SQLiteCpp PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
set_target_properties(SQLiteCpp PROPERTIES UNITY_BUILD ON)

file(CONFIGURE OUTPUT ${prefix}/include/prometheus/detail/core_export.h CONTENT "#define PROMETHEUS_CPP_CORE_EXPORT\n")
library(prometheus prometheus-cpp LICENCE LICENSE FILES core/src/*serializer.cc INCLUDE core/include
        FOUND_AS prometheus-cpp-core)

block()
    file(STRINGS ${sources}/miniupnpc/VERSION PROJECT_VERSION)
    configure_file(${sources}/miniupnpc/miniupnpcstrings.h.cmake ${prefix}/include/miniupnpcstrings.h)
endblock()
file(CREATE_LINK ${sources}/miniupnpc/include ${prefix}/include/miniupnpc SYMBOLIC)
library(miniupnpc miniupnpc LICENCE LICENSE FILES src/*.c BUT "test|valid|module|listdevices|/upnpc\\.c" INCLUDE include
        DEFINE MINIUPNP_STATICLIB LINK ${sockets} FOUND_AS miniupnpc)
target_compile_definitions(miniupnpc PRIVATE $<$<PLATFORM_ID:Linux>:MINIUPNPC_SET_SOCKET_TIMEOUT>)

if(WIN32)
    include(windows.cmake)
    keep_notices(fonts-unifont mingw-w64-common gcc-mingw-w64-base)
else()
    keep_notices(libc6 libgcc-s1)
endif()
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-2.1) # Debian's notices refer to these
    keep_licence(${name} /usr/share/common-licenses/${name})
endforeach()
