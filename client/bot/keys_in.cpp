#include "client/bot/keys_in.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "shared/base/text.hpp"

namespace snake {

std::vector<Direction> KeysIn::read() {
    std::vector<Direction> keys;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (ended_ || ::poll(&input, 1, 0) <= 0) return keys;

    std::array<char, 4096> block{};
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    ended_ = size <= 0;
    for (const char letter : std::string_view{block.data(), ended_ ? 0 : static_cast<std::size_t>(size)}) {
        if (letter == '\n') {
            end_line(keys);
        } else if (line_.size() < longest_line) {
            line_ += letter;
        }
    }
    if (ended_) end_line(keys);
    return keys;
}

void KeysIn::end_line(std::vector<Direction>& keys) {
    const std::string word = fold_text(clean_text(line_, longest_line));
    const auto* key = std::ranges::find_if(all_directions, [&](Direction one) { return name_of(one) == word; });
    if (key != all_directions.end()) {
        keys.push_back(*key);
    } else if (line_.find_first_not_of(" \t\r") != std::string::npos) {
        std::cerr << "snake-bot: ignored " << quote(line_) << ": a line must be up, down, left or right\n";
    }
    line_.clear();
}

}  // namespace snake
