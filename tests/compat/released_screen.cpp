// released-screen ADDRESS [ROOM] is a person at a released client, without its window: it is compiled against that
// release's netcode. With no room it opens a party with teams, and starts once two guests are ready. It plays one
// match, prints who won and its count of desyncs, and leaves.
#include <iostream>
#include <thread>

#include "client/bot/autopilot.hpp"
#include "shared/platform/routes.hpp"

namespace snake {
namespace {

class Person final : private ClientListener {
public:
    Person(const std::string& address, const std::string& room)
        : leads_{room.empty()},
          client_{options_for(room), find_routes(parse_address(address)), *this, Time::clock::now()} {}

    int play() {
        while (!client_.ending() && (!client_.room() || client_.room()->match_winner.empty())) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
            client_.advance(Time::clock::now());
            start_when_ready();
        }
        if (client_.ending()) {
            std::cout << "ended: " << client_.ending()->text << std::endl;
            return 1;
        }
        std::cout << "won by " << client_.room()->match_winner << ", desyncs " << client_.stats().desyncs << std::endl;
        client_.leave();
        return 0;
    }

private:
    static JoinOptions options_for(const std::string& room) {
        ScreenInfo screen{random_bytes<decltype(ScreenInfo::secret)>()};
        if (room.empty()) {
            screen.new_party = {
                .mode = Mode::tron, .width = 24, .height = 24, .speed = Speed::fast, .bots = 0, .teams = 2, .wins = 1};
        }
        return {.identity = KeyPair::generate(), .join = {random_bytes<Token>(), "Released", room}, .screen = screen};
    }

    void on_welcome(const Welcome& welcome, const PublicKey& /*server_key*/) override {
        std::cout << "joined " << welcome.room << std::endl;
        if (!leads_) client_.command({PartyCommand::Action::ready});
    }

    void on_step_due() override {
        if (const auto key = autopilot_.key_for(client_)) client_.press(*key);
    }

    void start_when_ready() {
        if (!leads_ || started_ || !client_.room()) return;
        started_ = std::ranges::count_if(client_.room()->party.value().members, &Member::ready) >= 2;
        if (started_) client_.command({PartyCommand::Action::start});
    }

    Autopilot autopilot_{Strength::easy, 1};
    bool leads_;
    bool started_ = false;
    Client client_;
};

}  // namespace
}  // namespace snake

int main(int count, char** words) { return snake::Person{words[1], count > 2 ? words[2] : ""}.play(); }
