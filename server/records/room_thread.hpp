// The RoomStore of a dedicated server: a thread that does the game thread's errands in the store, and keeps the lease.
#pragma once

#include <functional>

#include "server/core/room_store.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {

// `warn` is called from that thread. Destroying the store finishes its writes and ends the lease.
std::unique_ptr<RoomStore> open_room_store(StoreAddress store, FleetServer home,
                                           std::function<void(const std::string&)> warn);

}  // namespace snake
