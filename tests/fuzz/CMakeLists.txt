# Each is a libFuzzer program named fuzz-NAME. run.sh runs them all.
function(snake_fuzzer name)
    snake_program(fuzz-${name} SOURCES fuzz.cpp ${name}.cpp LINK test_records ${ARGN})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

# Tracing comparisons helps a fuzzer past a decoder's checks. In the game's own logic it only takes a fifth of the time.
foreach(library snake_game snake_netcode snake_server_core test_sim)
    target_compile_options(${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
endforeach()

snake_fuzzer(map snake_server_core)
snake_fuzzer(packets snake_netcode)
snake_fuzzer(party test_sim)
snake_fuzzer(replay snake_netcode)
snake_fuzzer(server test_sim)
snake_fuzzer(web snake_runtime test_live_server)

add_custom_target(fuzzers DEPENDS fuzz-map fuzz-packets fuzz-party fuzz-replay fuzz-server fuzz-web)
