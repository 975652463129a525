#include "tests/sim/chaos.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace snake {
namespace {

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::stoull(value) : otherwise;
}

}  // namespace

TEST_CASE("chaos: whatever the network does, replicas agree and every turn is exact") {
    const std::uint64_t first = from_environment("SNAKE_FIRST_SEED", 1);
    const std::uint64_t count = from_environment("SNAKE_SEEDS", 300);
    ChaosResult total;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        try {
            const ChaosResult result = run_chaos(seed);
            total.tally += result.tally;
            total.ticks_compared += result.ticks_compared;
            total.resumes += result.resumes;
        } catch (const std::exception& error) {
            FAIL_CHECK(std::string{error.what()}, "; repeat it with SNAKE_FIRST_SEED=", seed, " SNAKE_SEEDS=1");
        }
    }
    if (count < 20) return;
    CHECK(total.tally.turns > 5 * count);
    CHECK(total.ticks_compared > 300 * count);
    CHECK(total.resumes > count);
}

TEST_CASE("chaos: a seed plays the same game each time") { CHECK(run_chaos(7).final_hash == run_chaos(7).final_hash); }

}  // namespace snake
