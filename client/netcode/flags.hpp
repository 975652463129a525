// The flags that snake-client and snake-bot share.
#pragma once

#include <stdexcept>

#include "shared/net/address.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

// Throws std::invalid_argument naming the flag. Cutting one short instead would join another room than was asked for.
inline void check_join_flags(std::string_view name, std::string_view room, std::string_view password) {
    const auto limit = [](const char* flag, std::size_t length, std::size_t most, const char* units) {
        if (length > most) throw std::invalid_argument{flag + (" takes at most " + std::to_string(most)) + units};
    };
    limit("--name", count_characters(name), max_name_characters, " characters.");
    limit("--room", count_characters(room), max_room_characters, " characters.");
    limit("--password", password.size(), max_password_bytes, " bytes.");
}

// A flag wins over the link.
inline void fill_from_link(const ServerAddress& link, std::string& name, std::string& room) {
    if (name.empty()) name = link.name;
    if (room.empty()) room = link.room;
}

}  // namespace snake
