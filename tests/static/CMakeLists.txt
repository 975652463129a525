# Part of each static build: the pinned hashes, which run.sh checks in a root that has the fixtures at /tests.
snake_program(pinned-hash SOURCES ../game/pinned_hash.cpp LINK snake_replay)
target_compile_definitions(pinned-hash PRIVATE SNAKE_SOURCE_DIR="")
