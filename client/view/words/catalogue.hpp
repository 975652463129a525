// One language's sentences, read from what msgfmt makes of its PO file. Unlike libintl, it needs no installed locale.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace snake::view {

struct Catalogue {
    // Reads a little-endian MO file. Throws std::out_of_range if it is cut short.
    static Catalogue read(std::string_view file);

    // The form for that count. Empty if there is none.
    [[nodiscard]] std::string_view find(std::string_view key, std::int64_t count = 1) const;

    std::map<std::string, std::vector<std::string>, std::less<>>
        forms;                           // by the English singular, after any "context|"
    std::string plural_rule = "n != 1";  // in C, as in the header Plural-Forms
};

}  // namespace snake::view
