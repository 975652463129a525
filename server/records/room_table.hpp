// One server's use of the store's tables of rooms and servers. Every call blocks, and throws as Sql does.
// A row's holder is a number that a server draws each time that it starts. Every write names it, so a server that has
// lost a row cannot overwrite it. The lease is the server's and not the row's, so one statement renews them all.
#pragma once

#include <set>

#include "server/core/room_store.hpp"
#include "shared/platform/sql/sql.hpp"

namespace snake {

inline constexpr std::string_view rooms_file_name = "rooms.db";

class RoomTable {
public:
    // A server with no name is alone. It takes no lease, and so finds every row free.
    RoomTable(const StoreAddress& store, FleetServer home, std::int64_t holder);

    // Ends the lease of any server with this name, which is this one before it was restarted.
    void succeed_namesake();

    // False if another server with this name holds a lease too.
    bool renew_lease();
    void end_lease();
    std::set<std::string> held();

    // As RoomStore::take. Without `trusts_expiry`, a lease that has run out still counts.
    RoomStore::Answer take(const std::string& key, bool trusts_expiry, const std::optional<std::string>& tried = {});

    void transaction(const std::function<void()>& work) { sql_->transaction(work); }
    void save(const std::string& key, const Bytes& state);
    void release(const std::string& key);
    void erase(const std::string& key);

    // Marks this server's rows as in use, and deletes those that servers which have gone left a day ago or more.
    void sweep();

private:
    std::unique_ptr<Sql> sql_;
    std::string now_ = sql_->now_ms();
    FleetServer home_;
    std::int64_t holder_;
};

}  // namespace snake
