// Picks the rows of a long table that the command line asks for.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace snake {

struct RowFilter {
    std::vector<std::string> words;

    [[nodiscard]] bool keeps(const std::string& label) const {
        return std::ranges::all_of(words,
                                   [&](const std::string& word) { return label.find(word) != std::string::npos; });
    }
};

}  // namespace snake
