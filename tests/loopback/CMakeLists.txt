pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

snake_library(test_loopback SOURCES loopback_network.cpp relay.cpp udp.cpp PUBLIC snake_transports test_sim
              PRIVATE PkgConfig::enet)

snake_test(loopback SOURCES enet_transport_test.cpp game_test.cpp LINK test_loopback PkgConfig::enet)
snake_program(lan-search SOURCES lan_search.cpp LINK snake_netcode snake_transports)

if(WIN32)
    return()
endif()

target_sources(loopback-test PRIVATE junk_test.cpp programs_test.cpp)
target_link_libraries(loopback-test PRIVATE test_support nlohmann_json::nlohmann_json)
add_dependencies(loopback-test snake-server snake-bot)

# Each runs in closed network namespaces, and is skipped without them.
foreach(name contest networks)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
