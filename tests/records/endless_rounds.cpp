// Ends one round after another until it is killed. Round n is a new player's, who scores n.
// It never asks for a flush, and prints "round n" once players can see that round's score.
#include <iostream>
#include <thread>

#include "server/records/records.hpp"
#include "shared/game/apply.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {
namespace {

void play_scoring_round(Records& records, std::uint32_t score) {
    World world{Setup{}};
    const auto observer = records.observe({"room", Day{}, 1, &world});
    const Delta delta{.events = {event::RoundBegan{}, event::Joined{{}, "player"}}};
    apply(world, delta);
    world.seats[0].played = true;
    world.seats[0].score = score;
    observer->on_tick({}, delta, encode(delta), world);
    observer->identify({}, random_bytes<PublicKey>());
}

}  // namespace
}  // namespace snake

int main(int argc, char** argv) {
    using namespace std::chrono_literals;
    if (argc != 2) return 2;
    snake::Records records{{argv[1]}, [](const std::string& line) { std::cerr << line << '\n'; }};
    for (std::uint32_t round = 1, announced = 0;; ++round) {
        snake::play_scoring_round(records, round);
        const std::vector<snake::ScoreRow> top = records.top_scores({}, {});
        while (!top.empty() && announced < top.front().score) {
            std::cout << "round " << ++announced << '\n' << std::flush;
        }
        std::this_thread::sleep_for(3ms);
    }
}
