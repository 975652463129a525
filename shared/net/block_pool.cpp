#include "shared/net/block_pool.hpp"

#include <array>
#include <bit>
#include <new>
#include <utility>

namespace snake {
namespace {

constexpr std::size_t smallest_block = 64;
constexpr std::size_t size_classes = 6;  // up to 2,048 bytes; larger blocks go straight back to the heap

struct alignas(std::max_align_t) BlockHeader {
    BlockHeader* next_free;
    std::size_t size_class;
};

struct FreeLists {
    std::array<BlockHeader*, size_classes> first{};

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

}  // namespace

void* pool_allocate(std::size_t bytes) {
    const auto size_class = static_cast<std::size_t>(std::bit_width(bytes / smallest_block));
    if (size_class < size_classes) {
        BlockHeader*& first = free_lists.first[size_class];
        if (first != nullptr) return std::exchange(first, first->next_free) + 1;
        bytes = smallest_block << size_class;
    }
    return new (::operator new(sizeof(BlockHeader) + bytes)) BlockHeader{nullptr, size_class} + 1;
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
