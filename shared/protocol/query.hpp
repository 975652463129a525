// The connectionless query on the game port. It serves the server list and hands out the cookie needed to connect.
#pragma once

#include <optional>
#include <string>

#include "shared/base/bytes.hpp"
#include "shared/base/capped.hpp"
#include "shared/base/text.hpp"
#include "shared/game/setup.hpp"

namespace snake {

// The one version that this program speaks. The query, its reply and a HelloRefusal are the same in every version.
inline constexpr std::uint16_t protocol_version = 4;

inline constexpr std::size_t max_listed_rooms = 32;

// A reply is never larger than its query, so a forged sender gains nothing. The short size fits all but the rooms.
inline constexpr std::size_t short_query_bytes = 384;
inline constexpr std::size_t full_query_bytes = 1200;

struct Query {
    std::uint16_t protocol = protocol_version;
    std::uint32_t nonce = 0;  // comes back in the reply

    void serialize(auto& archive) { archive(protocol, nonce); }
};

struct ListedRoom {
    std::string name;
    Mode mode = Mode::arena;
    std::uint16_t people = 0;  // in all its copies
    std::uint16_t seats = 0;   // of one copy

    bool operator==(const ListedRoom&) const = default;
    void serialize(auto& archive) { archive(capped<max_room_bytes>(name), mode, people, seats); }
};

struct ServerInfo {
    // The older of the client's version and the server's. So an older client goes on to send its Hello, and the
    // refusal of that tells it what to do.
    std::uint16_t protocol = protocol_version;
    std::uint32_t nonce = 0;
    std::uint32_t cookie = 0;
    std::string name;
    bool needs_password = false;
    std::uint16_t players = 0;
    std::uint16_t max_players = 0;
    std::vector<ListedRoom> rooms;  // as many as fit, and none for a client of another version

    bool operator==(const ServerInfo&) const = default;
    void serialize(auto& archive) {
        archive(protocol, nonce, cookie, capped<max_server_name_bytes>(name), needs_password, players, max_players,
                capped<max_listed_rooms>(rooms));
    }
};

// True if the datagram is a query or a reply, and so none of ENet's.
bool is_connectionless(ByteView datagram);

Bytes write_query(const Query& query, std::size_t padded_size);
std::optional<Query> read_query(ByteView datagram);

// Drops rooms from the end until the reply fits in `limit` bytes; none if it never does.
std::optional<Bytes> write_reply(ServerInfo info, std::size_t limit);

// The names in it come back cleaned.
std::optional<ServerInfo> read_reply(ByteView datagram);

}  // namespace snake
