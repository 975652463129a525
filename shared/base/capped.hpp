// The size limit of a list or a string, stated where the type is described: `archive(capped<16>(turns))`.
// The archives take no container without one.
#pragma once

#include <cstddef>

namespace snake {

template <std::size_t Limit, class Container>
struct Capped {
    Container* items;
};

template <std::size_t Limit, class Container>
Capped<Limit, Container> capped(Container& items) {
    return {&items};
}

}  // namespace snake
