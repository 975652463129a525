// Finds listed words in users' text. They match whole, whatever their case, accents or width.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace snake {

class WordList {
public:
    static constexpr std::size_t most_words_in_entry = 8;

    // A word, or a few that must follow each other. Signs that stand for letters, as in "a$$", must be there to match.
    // False if the entry has a flaw.
    bool add(std::string_view entry);

    // Why an entry would not block what it seems to. Empty if it would.
    static std::string flaw_of(std::string_view entry);

    // `text` must have been cleaned.
    [[nodiscard]] bool found_in(std::string_view text) const;

    bool operator==(const WordList&) const = default;

private:
    std::set<std::string> entries_;  // folded, with a space after each word
};

}  // namespace snake
