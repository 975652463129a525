#include "client/netcode/replica.hpp"

#include <doctest/doctest.h>

#include "shared/protocol/codec.hpp"
#include "tests/netcode/one_snake.hpp"

namespace snake {
namespace {

struct Replicating {
    World world = world_with_one_snake();
    Replica replica;
    Bytes quiet = encode(Delta{});

    Replicating() { replica.restore_from(keyframe_of(world)); }
};

}  // namespace

TEST_CASE_FIXTURE(Replicating, "deltas behind a gap are held, reported, and applied once it is filled") {
    replica.store({.tick = Tick{3}, .included = 1, .deltas = quiet});
    CHECK(replica.step() == nullptr);
    CHECK(replica.ack_bits() == 0b10);
    replica.store({.tick = Tick{4}, .included = 0b100, .deltas = quiet});
    CHECK(replica.step() != nullptr);
    CHECK(replica.step() != nullptr);
    CHECK(replica.ack_tick() == Tick{3});
    CHECK_FALSE(replica.restore_from(keyframe_of(world)));
}

TEST_CASE_FIXTURE(Replicating, "a hash that disagrees is noticed, and one that agrees is not") {
    apply(world, {});
    replica.store({.tick = Tick{2}, .hash = hash_of(world), .included = 1, .deltas = quiet});
    CHECK(replica.step() != nullptr);
    replica.store({.tick = Tick{3}, .hash = hash_of(world), .included = 1, .deltas = quiet});
    CHECK_THROWS_AS(replica.step(), InvalidState);
}

TEST_CASE_FIXTURE(Replicating, "an update whose deltas do not match its list is malformed") {
    CHECK_THROWS_AS(replica.store({.tick = Tick{3}, .included = 0b11, .deltas = quiet}), Malformed);
    CHECK_THROWS_AS(replica.store({.tick = Tick{3}, .included = 0, .deltas = quiet}), Malformed);
}

}  // namespace snake
