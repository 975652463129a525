# Each is a libFuzzer program named fuzz-NAME. run.sh runs them all.
function(snake_fuzzer name)
    snake_program(fuzz-${name} SOURCES fuzz.cpp ${name}.cpp LINK test_records ${ARGN})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

snake_fuzzer(map snake_server_core)
snake_fuzzer(packets snake_netcode)
snake_fuzzer(replay snake_netcode)
snake_fuzzer(server test_sim)
snake_fuzzer(web snake_runtime test_live_server)

add_custom_target(fuzzers DEPENDS fuzz-map fuzz-packets fuzz-replay fuzz-server fuzz-web)
