#include "tests/bench/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::uint64_t allocation_count = 0;

}  // namespace

std::uint64_t snake::allocations_by_this_thread() { return allocation_count; }

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocation_count;
    if (void* block = std::malloc(bytes)) return block;
    throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
