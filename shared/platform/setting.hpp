// A setting of the server or of the game, described once for reading, writing and errors.
#pragma once

#include <filesystem>
#include <functional>

#include <fmt/core.h>

#include "shared/base/word_list.hpp"
#include "shared/game/map.hpp"

namespace snake {

// On the command line a value has no type, so `123` is both a number and a text. Any other TOML type is none of these.
struct SettingValue {
    std::optional<std::int64_t> number;
    std::optional<std::string> text;
    std::optional<bool> flag;
    std::optional<std::vector<std::string>> list;  // of texts
    std::vector<Map> maps;                         // what the maps' files held, so that a reload sees them change
    WordList words{};                              // likewise
    std::filesystem::path folder;                  // where a relative path starts: at the settings file

    bool operator==(const SettingValue&) const = default;
};

// It refers to its field, so it must not outlive the settings it was made from.
struct Setting {
    std::string key;
    std::string allowed;                           // completes "KEY must be ..."
    std::function<bool(const SettingValue&)> set;  // false if not allowed; throws std::runtime_error to say more
    std::function<SettingValue()> get;
    bool needs_restart = false;
    bool secret = false;
};

struct Bounds {
    std::int64_t least;
    std::int64_t most;
};

inline Setting number_setting(const std::string& key, Bounds bounds, std::function<void(std::int64_t)> store,
                              std::function<std::int64_t()> fetch) {
    const auto set = [bounds, store = std::move(store)](const SettingValue& value) {
        if (!value.number || *value.number < bounds.least || *value.number > bounds.most) return false;
        store(*value.number);
        return true;
    };
    return {key, fmt::format("a whole number from {} to {}", bounds.least, bounds.most), set,
            [fetch = std::move(fetch)] { return SettingValue{.number = fetch()}; }};
}

template <class Number>
Setting whole(const std::string& key, Number& field, Bounds bounds) {
    return number_setting(
        key, bounds, [&field](std::int64_t number) { field = static_cast<Number>(number); },
        [&field] { return field; });
}

template <class Number>
Setting whole(const std::string& key, std::optional<Number>& field, Bounds bounds) {
    return number_setting(
        key, bounds, [&field](std::int64_t number) { field = static_cast<Number>(number); },
        [&field] { return static_cast<std::int64_t>(field.value_or(0)); });
}

inline Setting flag_setting(const std::string& key, bool& field) {
    const auto set = [&field](const SettingValue& value) {
        const std::string word = fold_text(value.text.value_or(""));
        if (!value.flag && word != "true" && word != "false") return false;
        field = value.flag.value_or(word == "true");
        return true;
    };
    return {key, "true or false", set, [&field] { return SettingValue{.flag = field}; }};
}

// `parse` gives nothing for a text that is not allowed.
template <class Field, class Parse, class Show>
Setting text_setting(const std::string& key, const std::string& allowed, Field& field, Parse parse, Show show) {
    const auto set = [&field, parse](const SettingValue& value) {
        const std::optional<Field> parsed = value.text ? parse(*value.text) : std::nullopt;
        if (parsed) field = *parsed;
        return parsed.has_value();
    };
    return {key, allowed, set, [&field, show] { return SettingValue{.text = std::string{show(field)}}; }};
}

// Text for people to see, cleaned as names are.
inline Setting line_setting(const std::string& key, std::string& field, std::size_t least, std::size_t most) {
    const auto parse = [least, most](const std::string& text) {
        const std::string line = clean_text(text, most);
        return line.size() >= least && line == clean_text(text, 2 * most) ? std::optional{line} : std::nullopt;
    };
    return text_setting(key, fmt::format("a quoted text of {} to {} characters", least, most), field, parse,
                        std::identity{});
}

template <class Option, std::size_t Count>
Setting choice(const std::string& key, Option& field, const std::array<Option, Count>& options, auto name) {
    std::string names;
    for (const Option option : options) names += (names.empty() ? "one of " : ", ") + quote(name(option));
    const auto parse = [options, name](const std::string& text) {
        const auto found = std::ranges::find(options, fold_text(text), name);
        return found != options.end() ? std::optional<Option>{std::in_place, *found} : std::nullopt;
    };
    return text_setting(key, names, field, parse, name);
}

Setting choice(const std::string& key, auto& field, const auto& options) {
    return choice(key, field, options, [](auto option) { return name_of(option); });
}

}  // namespace snake
