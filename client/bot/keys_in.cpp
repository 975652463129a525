#include "client/bot/keys_in.hpp"

#include <iostream>

#include "client/bot/contestant.hpp"
#include "shared/platform/this_program.hpp"

namespace snake {

std::vector<Direction> KeysIn::read() {
    std::vector<Direction> keys;
    if (ended_) return keys;
    const std::optional<std::string> input = read_ready_input();
    ended_ = !input;
    for (const char letter : input.value_or("")) {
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
    if (const std::optional<Direction> key = direction_named(line_)) {
        keys.push_back(*key);
    } else if (line_.find_first_not_of(" \t\r") != std::string::npos) {
        std::cerr << "snake-bot: ignored " << quote(line_) << ": a line must be up, down, left or right\n";
    }
    line_.clear();
}

}  // namespace snake
