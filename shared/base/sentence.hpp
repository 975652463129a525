// A whole English sentence with named placeholders, which is also its key in the catalogues of client/languages.
// A word with several meanings is keyed with its context, as in "medal|gold".
#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <vector>

namespace snake {

// Marks a sentence for xgettext. It is translated where it is shown.
constexpr const char* N_(const char* english) { return english; }

struct Placeholder {
    Placeholder(std::string_view its_name, std::string_view text) : name{its_name}, value{text} {}
    Placeholder(std::string_view its_name, std::integral auto number) : name{its_name}, value{std::to_string(number)} {}

    std::string_view name;
    std::string value;  // text that a person typed must be wrapped by `isolate`

    bool operator==(const Placeholder&) const = default;
};

// Not yet worded, since the screen shows it in the player's language and the log in English.
struct Sentence {
    std::string english;
    std::vector<Placeholder> placeholders{};

    [[nodiscard]] std::string in_english() const;
    bool operator==(const Sentence&) const = default;
};

// Braces in a value stay as they are.
std::string fill_in(std::string_view pattern, const std::vector<Placeholder>& placeholders);

// An error that a player may get to read.
template <class Error>
struct Explained : Error, Sentence {
    explicit Explained(const char* pattern, const std::vector<Placeholder>& values = {})
        : Error{fill_in(pattern, values)}, Sentence{pattern, values} {}
};

// For an error that is no Sentence, one that quotes its English.
Sentence sentence_of(const std::exception& error);

}  // namespace snake
