// Every sentence that has a name or a number in it is made here, from a whole English one with named placeholders.
// That one is the key under which a gettext catalogue can hold another language's.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

namespace snake::view {

struct Placeholder {
    Placeholder(std::string_view its_name, std::string_view text) : name{its_name}, value{text} {}
    Placeholder(std::string_view its_name, std::integral auto number) : name{its_name}, value{std::to_string(number)} {}

    std::string_view name;
    std::string value;  // text that a person typed must be wrapped by `isolate`
};

// As in tr("{name} ran into {other}", {{"name", "Zoë"}, {"other", "Kaa"}}). Braces in a value stay as they are.
std::string tr(std::string_view sentence, const std::vector<Placeholder>& placeholders = {});

// The form that suits `count`, which also fills in {count}.
std::string trn(std::string_view singular, std::string_view plural, std::int64_t count,
                std::vector<Placeholder> placeholders = {});

// Those of the items that are not empty, with the separator between them.
std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

}  // namespace snake::view
