#include "shared/platform/enet/block_pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace snake {
namespace {

constexpr std::size_t smallest_block = 64;
constexpr std::size_t size_classes = 6;  // up to 2,048 bytes; larger blocks go straight back to the heap
constexpr std::size_t first_stock = 64;

struct alignas(std::max_align_t) BlockHeader {
    BlockHeader* next_free;
    std::size_t size_class;
};

struct FreeLists {
    std::array<BlockHeader*, size_classes> first{};
    std::array<std::size_t, size_classes> made{};

    FreeLists() = default;
    FreeLists(const FreeLists&) = delete;
    FreeLists& operator=(const FreeLists&) = delete;
    ~FreeLists() {
        for (BlockHeader*& block : first) {
            while (block != nullptr) ::operator delete(std::exchange(block, block->next_free));
        }
    }
};

thread_local FreeLists free_lists;

void* make_block(std::size_t bytes, std::size_t size_class) {
    return new (::operator new(sizeof(BlockHeader) + bytes)) BlockHeader{nullptr, size_class} + 1;
}

// Doubles the stock, or else each tick that is a little busier than all before it would allocate.
void restock(std::size_t size_class) {
    const std::size_t count = std::max(free_lists.made[size_class], first_stock);
    for (std::size_t left = count; left > 0; --left) pool_free(make_block(smallest_block << size_class, size_class));
    free_lists.made[size_class] += count;
}

}  // namespace

void* pool_allocate(std::size_t bytes) {
    const auto size_class = static_cast<std::size_t>(std::bit_width(bytes / smallest_block));
    if (size_class >= size_classes) return make_block(bytes, size_class);
    BlockHeader*& first = free_lists.first[size_class];
    if (first == nullptr) restock(size_class);
    return std::exchange(first, first->next_free) + 1;
}

void pool_free(void* block) {
    if (block == nullptr) return;
    BlockHeader* header = static_cast<BlockHeader*>(block) - 1;
    if (header->size_class < size_classes) {
        header->next_free = std::exchange(free_lists.first[header->size_class], header);
    } else {
        ::operator delete(header);
    }
}

}  // namespace snake
