// The one way to parse and write TOML. Its users link toml++ themselves.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>

#include <toml++/toml.h>

#include "shared/platform/setting.hpp"

namespace snake {

inline constexpr int most_toml_key_parts = 16;

// The position just past the string or comment that begins at `at`.
inline std::size_t skip_toml_text(std::string_view text, std::size_t at) {
    const char opening = text[at];
    if (opening == '#') return std::min(text.find('\n', at), text.size());
    const std::string closing(text.substr(at, 3) == std::string(3, opening) ? 3 : 1, opening);
    for (at += closing.size(); at < text.size() && !text.substr(at).starts_with(closing); ++at) {
        if (opening == '"' && text[at] == '\\') ++at;
    }
    // A multi-line string may end in quotes of its own, just before the closing three.
    return std::min(closing.size() == 1 ? at + 1 : text.find_first_not_of(opening, at), text.size());
}

// As toml::parse, and it too throws toml::parse_error. But toml++ recurses on each part of a dotted key, so a long
// enough key overflows the stack. This refuses such a key first.
inline toml::table parse_toml(std::string_view text, const std::string& source_path = {}) {
    int parts = 1;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '\n' || letter == '=' || letter == ',') parts = 1;
        if (letter == '.' && ++parts > most_toml_key_parts) {
            const auto line = static_cast<toml::source_index>(1 + std::ranges::count(text.substr(0, at), '\n'));
            const std::string problem = "a key may have at most " + std::to_string(most_toml_key_parts) + " parts";
            throw toml::parse_error{problem.c_str(), toml::source_position{line, 1},
                                    std::make_shared<const std::string>(source_path)};
        }
        at = letter == '#' || letter == '"' || letter == '\'' ? skip_toml_text(text, at) : at + 1;
    }
    return toml::parse(text, std::string_view{source_path});
}

inline SettingValue value_of(const toml::node& node) {
    SettingValue value{node.value_exact<std::int64_t>(), node.value_exact<std::string>(), node.value_exact<bool>()};
    if (const auto* array = node.as_array();
        array != nullptr && (array->empty() || array->is_homogeneous(toml::node_type::string))) {
        value.list.emplace();
        for (const toml::node& item : *array) value.list->push_back(item.as_string()->get());
    }
    return value;
}

inline std::string toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter{toml::value{text}, toml::format_flags::allow_unicode_strings};
    return out.str();
}

inline std::string to_toml(const SettingValue& value) {
    if (value.flag) return *value.flag ? "true" : "false";
    if (!value.list) return value.text ? toml_string(*value.text) : std::to_string(value.number.value_or(0));
    std::string items;
    for (const std::string& item : *value.list) items += (items.empty() ? "" : ", ") + toml_string(item);
    return "[" + items + "]";
}

}  // namespace snake
