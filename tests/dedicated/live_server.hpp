// The real snake-server on loopback, and real clients to play on it.
#pragma once

#include <list>

#include "client/netcode/client.hpp"
#include "shared/platform/http/http.hpp"
#include "tests/sim/join_plan.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

using Words = std::vector<std::string>;

inline bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

struct Finished {
    int status = 0;
    std::string output;
};

Finished run_to_end(const Words& command);

// Runs snake-server with these arguments.
Finished run_server_command(Words arguments);

class Guest final : public ClientListener {
public:
    Guest(const std::vector<Route>& routes, const JoinOptions& options);
    void on_chat(const Chat& chat) override { heard += chat.name + ": " + chat.said.text + "\n"; }
    void on_notice(const Notice& notice) override { heard += ": " + in_english(notice) + "\n"; }

    void on_scores(const Scores& table) override { scores = table; }
    [[nodiscard]] Ending ending() const { return client.ending().value_or(Ending{}); }

    std::string heard;
    std::optional<Scores> scores;
    Client client;
};

class Guests {
public:
    // Returns once the guest is playing or has been refused.
    Guest& join(Address server, const JoinPlan& join, const KeyPair& identity = KeyPair::generate());
    Guest& join(const std::vector<Route>& routes, JoinOptions options);

    // These keep every guest playing while they wait, and throw if that takes too long.
    void await(const std::function<bool()>& condition);
    Ending await_ending(const Guest& guest);
    void await_turn(Guest& guest);  // without which a stay is not recorded

    // Moves the clocks of those who have joined, as if their machines had slept this long.
    void skip(Duration time) { skipped_ += time; }

private:
    Duration skipped_{};
    std::list<Guest> guests_;
};

class LiveServer {
public:
    explicit LiveServer(std::filesystem::path data_folder, const Words& arguments = {}, const Words& environment = {});

    Guest& join(const JoinPlan& join, const KeyPair& identity = KeyPair::generate());
    Finished admin(Words arguments);
    [[nodiscard]] HttpReply get(const std::string& path) const;

    // The value of one series of /metrics.
    [[nodiscard]] double metric(const std::string& series) const;

    std::filesystem::path folder;
    Process process;
    Address http;
    Address game;
    Guests guests;
};

// The address that ends a line of the log.
Address address_in(const std::string& line);

}  // namespace snake
