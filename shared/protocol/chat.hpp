// Chat, and what a server lets its players say.
#pragma once

#include "shared/game/result.hpp"

namespace snake {

enum class ChatMode : std::uint8_t { free, phrases, off };
constexpr ChatMode last_of(ChatMode /*any*/) { return ChatMode::off; }
inline constexpr std::array all_chat_modes{ChatMode::free, ChatMode::phrases, ChatMode::off};

constexpr std::string_view name_of(ChatMode mode) {
    return std::array{"free", "phrases", "off"}[static_cast<unsigned>(mode)];
}

// These travel as their numbers, and each client words them. Under `phrases` nothing else may be said.
enum class Phrase : std::uint8_t {};
inline constexpr std::array<std::string_view, 8> set_phrases{"Hello!",    "Good game!", "Nice move!",   "Oops!",
                                                             "So close!", "One more?",  "Wait for me!", "Bye!"};
constexpr Phrase last_of(Phrase /*any*/) { return Phrase{set_phrases.size() - 1}; }

// In a Welcome, and again when the host changes them.
struct ChatRules {
    ChatMode mode = ChatMode::free;
    std::vector<Phrase> phrases{};  // all but those with a word that the host has blocked

    bool operator==(const ChatRules&) const = default;
    void serialize(auto& archive) { archive(mode, capped<set_phrases.size()>(phrases)); }
};

struct Say {
    std::string text{};
    std::optional<Phrase> phrase{};  // in place of the text

    [[nodiscard]] std::string_view in_english() const {
        return phrase ? set_phrases[static_cast<std::size_t>(*phrase)] : text;
    }

    bool operator==(const Say&) const = default;
    void serialize(auto& archive) { archive(capped<max_chat_bytes>(text), phrase); }
};

struct Chat {
    PlayerId from{};
    std::string name;
    Say said;

    bool operator==(const Chat&) const = default;
    void serialize(auto& archive) { archive(from, capped<max_name_bytes>(name), said); }
};

}  // namespace snake
