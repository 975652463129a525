// Talking: a typed line or a set phrase, as far as the server allows.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

void add_say_row(std::vector<Row>& rows, Stay& stay, std::string& line, const std::function<void()>& then) {
    if (stay.chat_mode() != ChatMode::free) return;
    const auto send = [&stay, &line, then] {
        if (!line.empty()) stay.client().say(std::exchange(line, {}));
        if (then) then();
    };
    rows.push_back({.label = tr("SAY"), .activate = send, .field = field_of(line, max_chat_characters)});
}

}  // namespace

ScreenPtr phrases_screen(RoomScreen& room, std::function<void()> then) {
    const auto page = [&stay = room.stay, then = std::move(then), line = std::string{}](MenuScreen& menu) mutable {
        const auto finish = [&] {
            menu.back();
            if (then) then();
        };
        Page shown{tr("SAY")};
        for (const Phrase phrase : stay.client().welcome()->chat.phrases) {
            shown.rows.push_back(
                {.label = tr_name("phrase", Say{.phrase = phrase}.in_english()), .activate = [&stay, finish, phrase] {
                     stay.client().say(phrase);
                     finish();
                 }});
        }
        add_say_row(shown.rows, stay, line, finish);
        shown.rows.push_back(menu.back_row());
        return shown;
    };
    return menu_screen(room.app, page, 80);
}

void add_chat_rows(std::vector<Row>& rows, RoomScreen& room, std::string* line, const std::function<void()>& then) {
    if (room.stay.chat_mode() == ChatMode::off) return;
    if (line != nullptr) add_say_row(rows, room.stay, *line, then);
    rows.push_back(row_to(room.app, tr("PHRASES"), tr("Say hello, good game and more, without typing."),
                          [&room, then] { return phrases_screen(room, then); }));
}

}  // namespace snake::view
