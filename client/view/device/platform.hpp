// What the view needs of the program around it. The view itself opens no socket and starts no thread.
#pragma once

#include <filesystem>
#include <future>

#include "client/view/device/game_server.hpp"
#include "client/view/words/sentence.hpp"
#include "shared/game/bot.hpp"

namespace snake::view {

struct LocalGame {
    Mode mode = Mode::arena;
    Strength bots = Strength::normal;
    std::string name;
    std::optional<Address> bind{};  // where friends can join; none for solo play
    std::string password{};
    std::optional<Day> past_day{};  // whose `daily` is played, unranked
    bool guards = false;            // a full guard then works, and no round ranks
};

// A line of text for a real text field to edit.
struct TextRequest {
    std::string label;
    std::string text;
    bool secret = false;
    std::function<void(const std::string&)> done;  // not called if the player cancels, or after `cancel_edit`
};

inline constexpr const char* server_gone = N_(
    "The game's server does not answer: it cannot be reached. Check your connection, or ask the host whether the game "
    "is still on.");

// Every failure, thrown or in a future, is a std::exception with a sentence for the player. A future may be dropped
// without waiting, which is how the player cancels.
struct Platform {
    std::function<GameServer(const LocalGame&)> start_server;
    std::function<std::future<std::vector<Route>>(const std::string& address)> find_routes;

    // It fails if no server answers.
    std::function<std::future<std::vector<ServerListEntry>>(const std::string& address, ServerQuery::Kind)>
        query_servers;

    // The link at which others open the page of a server that is not in this program. Empty if it cannot be known.
    std::function<std::string(const std::string& address)> page_link{};

    // What is printed on the player's own key at a place such as "KeyW".
    std::function<std::string(const std::string& place)> key_label{};
    std::function<void(const std::string&)> copy_text{};
    std::function<void(const std::string&)> log;

    // For the setting `language`, and asked for at every frame. Null is English.
    std::function<std::shared_ptr<const Catalogue>(const std::string& wish)> catalogue{};

    // The rest is what only some platforms can do. A function is empty where it cannot be done.
    std::optional<std::string>
        home{};               // HOST:PORT and any path of the server that sent a page, which can reach no other
    bool can_record = false;  // its local games leave replays
    bool can_fill_screen = false;
    bool can_set_frame_rate = false;
    bool can_quit = false;
    bool may_end_unwarned = false;                 // as a tab does, whose files are quick to write
    std::vector<std::string> inner_folders{};      // which mean nothing to the player, so messages leave them out
    std::function<void(TextRequest)> edit_text{};  // with the system's own keyboard
    std::function<void()> cancel_edit{};
    std::function<void(std::function<void(const std::filesystem::path&)>)> choose_file{};
    std::function<void(const std::string& link)> share_link{};  // through the system's share sheet
    std::function<void()> reload{};
    std::function<void()> reload_once{};                 // unless it has just done so
    std::function<void(const std::string&)> announce{};  // to a screen reader
    std::function<bool()> takes_link{};                  // true while `page_link` is unknown, or is one that was typed
    std::function<bool(const std::string& typed)> set_link{};  // false if others could not open that
    std::function<bool()> keep_awake{};  // the display, for as long as the calls go on; false if that is refused

    [[nodiscard]] bool can_host() const { return !home; }
    [[nodiscard]] bool can_search() const { return !home; }
};

template <class T>
std::future<T> ready_future(T value) {
    std::promise<T> result;
    result.set_value(std::move(value));
    return result.get_future();
}

template <class T>
bool is_ready(const std::future<T>& result) {
    return result.valid() && result.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace snake::view
