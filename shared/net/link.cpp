#include "shared/net/link.hpp"

#include <array>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

#include "shared/base/sentence.hpp"
#include "shared/base/text.hpp"

namespace snake {
namespace {

using Parts = std::map<std::string, std::string>;

// Without whatever a chat or a mail has put after it.
std::string word_in(std::string_view text) {
    text = take_until(text, "?#,;:!)]>\"' \r\n");
    return std::string{text.substr(0, text.find_last_not_of('.') + 1)};
}

// Empty unless the text begins with a whole code. People type spaces and hyphens into it.
std::string code_in(std::string_view text) {
    std::string code;
    for (const char sign : fold_text(clean_text(text, max_room_characters))) {
        const bool whole = code.size() == party_code_length;
        if (sign >= 'a' && sign <= 'z') {
            code += static_cast<char>(sign - 'a' + 'A');
        } else if (whole || (sign != ' ' && sign != '-')) {
            return whole && (sign < '0' || sign > '9') ? code : "";
        }
    }
    return code.size() == party_code_length ? code : "";
}

// The values of `room` and `name` stay encoded. In any other part an escape may stand for its = or the next &.
void add_parts(std::string_view fragment, Parts& parts) {
    for (; !fragment.empty(); fragment.remove_prefix(fragment.empty() ? 0 : 1)) {
        std::string_view part = take_until(fragment, "&");
        while (part.starts_with("amp;")) part.remove_prefix(4);
        const std::string key = fold_text(part.substr(0, part.find('=')));
        const std::string decoded = percent_decode(part);
        const std::string_view value = part.substr(std::min(part.size(), part.substr(0, part.find('=')).size() + 1));
        if (key == "room" || key == "name") {
            parts[key] = value;
        } else if (decoded != part) {
            add_parts(decoded, parts);
        } else {
            parts[word_in(key)] = value.substr(value.starts_with("3D") ? 2 : 0);  // mail's =3D
        }
    }
}

std::string replay_part(std::string_view key, std::string_view name) {
    const std::string_view stem = take_until(name, ".");  // the dot stays plain, so that the link shows the file's name
    return fmt::format("#{}={}{}", key, percent_encode(stem), name.empty() ? "" : "." + percent_encode(name.substr(1)));
}

std::string text_in_link(std::string_view key, std::string_view encoded, std::size_t limit) {
    const std::string text = clean_text(percent_decode(encoded), limit + 1);
    using Refusal = Explained<std::invalid_argument>;
    // Translators: {part} is "room" or "name", as the link spells it.
    if (count_characters(text) > limit)
        throw Refusal{N_("The link has a {part} of over {limit} characters."), {{"part", key}, {"limit", limit}}};
    if (text.empty() && !encoded.empty()) throw Refusal{N_("The link has a {part} that is not text."), {{"part", key}}};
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
    Parts parts;
    add_parts(link.substr(link.empty() ? 0 : 1), parts);
    if (parts.contains("pad")) server.view = LinkView::pad;
    if (parts.contains("screen")) server.view = LinkView::big_screen;
    server.race = !word_in(parts["race"]).empty();
    server.replay = word_in(parts[server.race ? "race" : "replay"]);
    server.daily = parts.contains("daily");
    server.follow = word_in(parts["follow"]);
    if (parts.contains("party")) {
        const std::string code = code_in(parts["party"]);
        server.damaged = code.empty();
        server.room = server.damaged ? "" : std::string{party_prefix} + code;
    } else {
        server.room = text_in_link("room", parts["room"], max_room_characters);
    }
    const std::string& name = parts["name"];
    if (server.damaged || server.room.starts_with(party_prefix)) {  // no fault in the name keeps a guest out
        const std::string whole = percent_decode(name.substr(0, name.find('?')));
        server.name = clean_text(whole, max_name_characters);
        server.name_cut = server.name != clean_text(whole, 2 * max_name_characters);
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

std::string fragment_for_replay(std::string_view name, std::string_view follow) {
    return replay_part("replay", name) + (follow.empty() ? "" : "&follow=" + percent_encode(follow));
}

std::string fragment_for_race(std::string_view name) { return replay_part("race", name); }

}  // namespace snake
