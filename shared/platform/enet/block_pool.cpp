#include "shared/platform/enet/block_pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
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

struct FreeList {
    BlockHeader* first = nullptr;
    std::size_t made = 0;

    void push(BlockHeader* block) { block->next_free = std::exchange(first, block); }
};

std::mutex pool_mutex;
std::array<FreeList, size_classes> free_lists;

BlockHeader* make_block(std::size_t bytes, std::size_t size_class) {
    return new (::operator new(sizeof(BlockHeader) + bytes)) BlockHeader{nullptr, size_class};
}

// Doubles the stock, or else each tick that is a little busier than all before it would allocate.
void restock(std::size_t size_class) {
    FreeList& list = free_lists[size_class];
    for (std::size_t left = std::max(list.made, first_stock); left > 0; --left, ++list.made)
        list.push(make_block(smallest_block << size_class, size_class));
}

}  // namespace

void* pool_allocate(std::size_t bytes) {
    const auto size_class = static_cast<std::size_t>(std::bit_width(bytes / smallest_block));
    if (size_class >= size_classes) return make_block(bytes, size_class) + 1;
    const std::scoped_lock lock{pool_mutex};
    BlockHeader*& first = free_lists[size_class].first;
    if (first == nullptr) restock(size_class);
    return std::exchange(first, first->next_free) + 1;
}

void pool_free(void* block) {
    if (block == nullptr) return;
    BlockHeader* header = static_cast<BlockHeader*>(block) - 1;
    if (header->size_class < size_classes) {
        const std::scoped_lock lock{pool_mutex};
        free_lists[header->size_class].push(header);
    } else {
        ::operator delete(header);
    }
}

}  // namespace snake
