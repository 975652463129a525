// ENet allocates three times for each packet. These keep freed small blocks for reuse, so that a steady tick does
// not touch the heap. The pool holds at most twice what was once in use.
#pragma once

#include <cstddef>

namespace snake {

void* pool_allocate(std::size_t bytes);
void pool_free(void* block);

}  // namespace snake
