// A party's options as rows for its leader, and in words for everyone.
#pragma once

#include "client/view/stay/stay.hpp"
#include "client/view/ui/menu.hpp"

namespace snake::view {

// As in "tron on pillars, fast speed, bots up to 4, first to 3".
std::string summary_of(const PartyOptions& options);

// Sends a leader's changes. Each counts from what was last asked for, so that quick presses add up before the server
// has answered.
class OptionChooser {
public:
    explicit OptionChooser(Stay& stay) : stay_{stay} {}

    void update(Duration elapsed);

    // These two need a party. The first has the presets, and a way down to the second.
    std::vector<Row> lobby_rows(App& app);
    std::vector<Row> all_rows();

private:
    [[nodiscard]] PartyOptions options() const { return asked_.value_or(stay_.party()->options); }
    void choose(const PartyOptions& options);
    Row preset_row();
    Row board_row();
    Row choice_row(std::string_view label, std::string_view value, std::string_view hint, auto option, auto choices);

    Stay& stay_;
    std::optional<PartyOptions> asked_;
    Duration asked_for_{};
};

}  // namespace snake::view
