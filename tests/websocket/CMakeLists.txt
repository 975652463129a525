find_package(ZLIB REQUIRED)

snake_test(websocket SOURCES crowding_test.cpp play_test.cpp site_test.cpp web_port_test.cpp LINK snake_runtime test_live_server ZLIB::ZLIB)

snake_program(map-ports SOURCES map_ports.cpp LINK snake_transports)

# Each runs in closed network namespaces, and is skipped without them or without its daemon: see fetch_daemons.sh.
foreach(name fleet_proxies invitation proxy upnp)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
