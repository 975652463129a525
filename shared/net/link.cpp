#include "shared/net/link.hpp"

#include <array>
#include <cctype>
#include <stdexcept>

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace snake {
namespace {

bool is_letter_or_digit(char sign) { return std::isalnum(static_cast<unsigned char>(sign)) != 0; }

// Empty unless the text begins with a whole code.
std::string code_at_start_of(std::string_view text) {
    const std::string folded = fold_text(clean_text(text, max_room_characters));
    std::string_view rest = folded;
    if (rest.starts_with("3d")) rest.remove_prefix(2);  // mail escapes = as =3D
    std::string code;
    for (; !rest.empty() && code.size() < party_code_length; rest.remove_prefix(1)) {
        if (rest.front() >= 'a' && rest.front() <= 'z') {
            code += static_cast<char>(std::toupper(rest.front()));
        } else if (rest.front() != ' ' && rest.front() != '-') {
            return {};
        }
    }
    return code.size() == party_code_length && (rest.empty() || !is_letter_or_digit(rest.front())) ? code : "";
}

// The fragment's parts as keys and values, which are still encoded.
std::vector<std::pair<std::string, std::string>> parts_of(std::string_view fragment) {
    std::vector<std::pair<std::string, std::string>> parts;
    for (; !fragment.empty(); fragment.remove_prefix(fragment.empty() ? 0 : 1)) {
        std::string_view part = take_until(fragment, "&");
        while (part.starts_with("amp;")) part.remove_prefix(4);
        const std::string decoded = percent_decode(part);
        const bool has_escapes = decoded != part;
        const std::string key = fold_text(take_until(part, "="));
        if (has_escapes && (part.empty() || key == "party")) {  // they may stand for its = or the next &
            for (auto& inner : parts_of(decoded)) parts.push_back(std::move(inner));
        } else {
            parts.emplace_back(key, part.substr(part.empty() ? 0 : 1));
        }
    }
    return parts;
}

std::string text_in_link(std::string_view key, std::string_view encoded, std::size_t limit) {
    const std::string text = clean_text(percent_decode(encoded), limit + 1);
    if (count_characters(text) > limit)
        throw std::invalid_argument{fmt::format("The link has a {} of over {} characters.", key, limit)};
    if (text.empty() && !encoded.empty())
        throw std::invalid_argument{fmt::format("The link has a {} that is not text.", key)};
    return text;
}

}  // namespace

std::string_view take_until(std::string_view& text, std::string_view ends) {
    const std::string_view front = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(front.size());
    return front;
}

std::string with_plain_hash(std::string_view link) {
    if (link.find('#') != std::string_view::npos) return std::string{link};
    for (const std::string_view escaped : {"%23", "%2523"}) {
        if (const std::size_t at = link.find(escaped); at != std::string_view::npos)
            return std::string{link}.replace(at, escaped.size(), "#");
    }
    return std::string{link};
}

void read_fragment(std::string_view link, ServerAddress& server) {
    take_until(link, "#");
    std::string name;
    for (const auto& [key, value] : parts_of(link.substr(link.empty() ? 0 : 1))) {
        const std::string word = key.substr(0, key.find_first_of("?.,;:!)]>\"' "));
        if (word == "screen") server.view = LinkView::big_screen;
        if (word == "pad") server.view = LinkView::pad;
        if (key == "name") name = value;
        if (key == "room") server.room = text_in_link(key, value, max_room_characters);
        if (key != "party") continue;
        const std::string code = code_at_start_of(value);
        server.damaged = code.empty();
        server.room = server.damaged ? "" : std::string{party_prefix} + code;
    }
    if (server.damaged || server.room.starts_with(party_prefix)) {  // no fault in the name keeps a guest out
        server.name = clean_text(percent_decode(name.substr(0, name.find('?'))), max_name_characters);
    } else {
        server.name = text_in_link("name", name, max_name_characters);
    }
}

std::string fragment_for(std::string_view room, LinkView view) {
    if (room.empty()) return view == LinkView::big_screen ? "#screen" : "";
    const char* ending = std::array{"", "&pad", "&screen"}[static_cast<std::size_t>(view)];
    if (room.starts_with(party_prefix)) return "#party=" + percent_encode(room.substr(party_prefix.size())) + ending;
    return "#room=" + percent_encode(room) + ending;
}

}  // namespace snake
