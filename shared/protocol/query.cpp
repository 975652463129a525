#include "shared/protocol/query.hpp"

#include <algorithm>

#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

// ENet would read 0xFFFF as a compressed packet from no peer, which it never sends.
constexpr std::array<std::uint8_t, 6> connectionless_prefix{0xFF, 0xFF, 'G', 'S', 'N', 'K'};
constexpr std::uint8_t query_kind = '?';
constexpr std::uint8_t reply_kind = '!';

Bytes with_prefix(std::uint8_t kind, const auto& value) {
    Bytes datagram{connectionless_prefix.begin(), connectionless_prefix.end()};
    datagram.push_back(kind);
    encode(value, datagram);
    return datagram;
}

// What follows the value is ignored: it is padding, or fields of a later version.
template <class T>
std::optional<T> after_prefix(std::uint8_t kind, ByteView datagram) {
    if (!is_connectionless(datagram) || datagram[connectionless_prefix.size()] != kind) return std::nullopt;
    datagram = datagram.subspan(connectionless_prefix.size() + 1);
    try {
        T value;
        decode_front(datagram, value);
        return value;
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

}  // namespace

bool is_connectionless(ByteView datagram) {
    return datagram.size() > connectionless_prefix.size() &&
           std::ranges::equal(datagram.first(connectionless_prefix.size()), connectionless_prefix);
}

Bytes write_query(const Query& query, std::size_t padded_size) {
    Bytes datagram = with_prefix(query_kind, query);
    datagram.resize(std::max(datagram.size(), padded_size));
    return datagram;
}

std::optional<Query> read_query(ByteView datagram) { return after_prefix<Query>(query_kind, datagram); }

std::optional<Bytes> write_reply(ServerInfo info, std::size_t limit) {
    for (;; info.rooms.pop_back()) {
        Bytes datagram = with_prefix(reply_kind, info);
        if (datagram.size() <= std::min(limit, full_query_bytes)) return datagram;
        if (info.rooms.empty()) return std::nullopt;
    }
}

std::optional<ServerInfo> read_reply(ByteView datagram) {
    auto info = after_prefix<ServerInfo>(reply_kind, datagram);
    if (!info) return std::nullopt;
    info->name = clean_text(info->name, max_server_name_characters);
    for (ListedRoom& room : info->rooms) room.name = clean_text(room.name, max_room_characters);
    return info;
}

}  // namespace snake
