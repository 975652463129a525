// What a server lets its players say.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace snake {

enum class ChatMode : std::uint8_t { free, phrases, off };
constexpr ChatMode last_of(ChatMode /*any*/) { return ChatMode::off; }
inline constexpr std::array all_chat_modes{ChatMode::free, ChatMode::phrases, ChatMode::off};

constexpr std::string_view name_of(ChatMode mode) {
    return std::array{"free", "phrases", "off"}[static_cast<unsigned>(mode)];
}

// Each goes as an ordinary Say. Under `phrases` nothing else does, so later versions may add to these but never drop
// one.
inline constexpr std::array<std::string_view, 8> set_phrases{"Hello!",    "Good game!", "Nice move!",   "Oops!",
                                                             "So close!", "One more?",  "Wait for me!", "Bye!"};

}  // namespace snake
