# Part of the page's build: the pinned hash in WebAssembly, which hash.test.js runs in Node.
snake_program(pinned-hash SOURCES ../game/pinned_hash.cpp LINK snake_replay)
target_compile_definitions(pinned-hash PRIVATE SNAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(pinned-hash PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
set_target_properties(pinned-hash PROPERTIES EXCLUDE_FROM_ALL ON SUFFIX .cjs)
