// What the view needs of the program around it. The view itself opens no socket and starts no thread.
#pragma once

#include <filesystem>
#include <future>

#include "client/netcode/server_query.hpp"
#include "shared/game/bot.hpp"

namespace snake::view {

struct LocalGame {
    Mode mode = Mode::arena;
    Strength bots = Strength::normal;
    std::string name;
    std::optional<Address> bind{};  // where friends can join; none for solo play
    std::string password{};
};

// How a hosted game can be reached, as of now.
struct HostStatus {
    std::vector<Address> addresses;  // best first: the public one, once the router forwards the ports
    bool serves_page = false;
    bool wants_internet = false;
    std::string news{};  // sentences about the page and the router, if there is something to tell
};

// A server inside this program, which runs while any copy of this lives.
struct LocalServer {
    Route route;
    std::function<std::optional<std::string>()> failure;  // the error that has stopped it, if one has

    // Both are empty for solo play.
    std::function<HostStatus()> status{};
    std::function<void(bool)> open_to_internet{};
};

// A line of text for a real text field to edit.
struct TextRequest {
    std::string label;
    std::string text;
    bool secret = false;
    std::function<void(const std::string&)> done;  // not called if the player cancels, or after `cancel_edit`
};

inline constexpr std::string_view server_gone =
    "The game's server does not answer: it cannot be reached. Check your connection, or ask the host whether the game "
    "is still on.";

// The server that sent a page.
struct HomeServer {
    std::string address;  // HOST:PORT and any path
    std::string link;     // the page's own, without a room
};

// Every failure, thrown or in a future, is a std::exception with a sentence for the player. A future may be dropped
// without waiting, which is how the player cancels.
struct Platform {
    std::function<LocalServer(const LocalGame&)> start_server;
    std::function<std::future<std::vector<Route>>(const std::string& address)> find_routes;

    // It fails if no server answers.
    std::function<std::future<std::vector<ServerListEntry>>(const std::string& address, ServerQuery::Kind)>
        query_servers;

    // What is printed on the player's own key at a place such as "KeyW".
    std::function<std::string(const std::string& place)> key_label{};
    std::function<void(const std::string&)> copy_text{};
    std::function<void(const std::string&)> log;
    std::string name{};  // from the command line or the page's link, in place of the saved one

    // The rest is what only some platforms can do. A function is empty where it cannot be done.
    std::optional<HomeServer> home{};  // for one that can neither host, search for other servers nor reach them
    bool can_record = false;           // its local games leave replays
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
    std::function<bool()> keep_awake{};  // the display, for as long as the calls go on; false if that is refused

    [[nodiscard]] bool can_host() const { return !home; }
    [[nodiscard]] bool can_search() const { return !home; }
};

template <class T>
bool is_ready(const std::future<T>& result) {
    return result.valid() && result.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace snake::view
