// When inputs and requests are sent.
#include <doctest/doctest.h>

#include "client/netcode/input_pacer.hpp"
#include "client/netcode/request_queue.hpp"
#include "server/core/limits.hpp"

namespace snake {
namespace {

struct Pacing {
    InputPacer pacer;
    InputPacer::News news{};
    std::uint32_t sequence = 0;

    bool frame(Ticks passed, bool troubled = false) {
        const bool sent = pacer.should_send(sequence + 1, news, passed,
                                            troubled ? InputPacer::troubled_spacing : InputPacer::usual_spacing);
        sequence += sent ? 1 : 0;
        return sent;
    }

    // An x for each tick on which an input goes.
    std::string ticks(int count, bool acked, bool troubled = false) {
        std::string sent;
        for (int tick = 0; tick < count; ++tick) {
            sent += frame(Ticks{1}, troubled) ? 'x' : '.';
            if (acked && sent.back() == 'x') pacer.acknowledge(sequence);
        }
        return sent;
    }
};

struct Queueing {
    RequestQueue queue;
    Time now = Time{} + std::chrono::hours{1};

    std::vector<ClientMessage> sent_in(Duration length) {
        std::vector<ClientMessage> sent;
        for (const Time end = now + length; now <= end; now += std::chrono::milliseconds{10}) {
            while (auto request = queue.pop(now)) sent.push_back(*request);
        }
        return sent;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Pacing, "with no news an input goes every fourth tick, and on every tick of a troubled link") {
    CHECK(ticks(9, true) == "x...x...x");
    CHECK(ticks(3, true, true) == "xxx");
    CHECK_FALSE(frame(Ticks{0}, true));
}

TEST_CASE_FIXTURE(Pacing, "news goes at once, and on every tick until an input that holds it is acked") {
    ticks(1, true);
    news[0].settled = Step{1};
    CHECK(frame(Ticks{0}));
    CHECK_FALSE(frame(Ticks{0}));
    pacer.acknowledge(sequence - 1);
    CHECK(ticks(2, false) == "xx");
    pacer.acknowledge(sequence - 2);
    CHECK(ticks(4, false) == "...x");
}

TEST_CASE_FIXTURE(Pacing, "when acks stop an input goes on every tick") {
    ticks(1, true);
    CHECK(ticks(11, false) == "...x...xxxx");
}

TEST_CASE_FIXTURE(Queueing, "a flood of requests stays within the server's limits, even bunched by a stall of 3 s") {
    RateLimiter requests;
    RateLimiter chat;
    RateLimiter pauses;
    int count = 0;
    for (std::uint32_t press = 0; press < 3000; ++press) {
        queue.push(PartyCommand{.member = PlayerId{press}});
        queue.push(Say{"hi"});
        queue.push(Pause{press % 8 == 0});
        const Time arrival = std::max(now, Time{} + std::chrono::hours{1} + std::chrono::seconds{3});
        for (const ClientMessage& request : sent_in({})) {
            ++count;
            REQUIRE(requests.spend(limits::requests, arrival));
            if (std::holds_alternative<Say>(request)) REQUIRE(chat.spend(limits::chat, now));
            if (request == ClientMessage{Pause{true}}) REQUIRE(pauses.spend(limits::pauses, now));
        }
    }
    CHECK(count > 200);
}

TEST_CASE_FIXTURE(Queueing, "only the last of a run of choices is sent, and what follows it stays behind it") {
    const PartyCommand start{PartyCommand::Action::start};
    for (std::uint8_t wins = 1; wins <= 9; ++wins) queue.push(PartyOptions{.wins = wins});
    queue.push(start);
    queue.push(start);
    queue.push(PartyOptions{.wins = 1});
    CHECK(sent_in({}) == std::vector<ClientMessage>{PartyOptions{.wins = 9}, start, PartyOptions{.wins = 1}});
}

TEST_CASE_FIXTURE(Queueing, "every line of chat is sent in its turn, and holds nothing else up") {
    for (const char* line : {"1", "2", "3", "4", "5", "6"}) queue.push(Say{line});
    queue.push(Pause{true});
    CHECK(sent_in({}) == std::vector<ClientMessage>{Say{"1"}, Say{"2"}, Say{"3"}, Say{"4"}, Pause{true}});
    CHECK(sent_in(std::chrono::seconds{3}) == std::vector<ClientMessage>{Say{"5"}, Say{"6"}});
}

TEST_CASE_FIXTURE(Queueing, "after a resume, the requests that the server did not handle go again, once and in order") {
    queue.restart(7);
    for (const char* line : {"1", "2", "3"}) queue.push(Say{line});
    sent_in({});
    queue.push(Pause{true});
    queue.resume(8);
    CHECK(sent_in(std::chrono::seconds{3}).size() == 3);
    queue.resume(10);
    CHECK(sent_in(std::chrono::seconds{3}) == std::vector<ClientMessage>{Say{"3"}});
    queue.resume(11);
    CHECK(sent_in(std::chrono::seconds{3}).empty());
}

}  // namespace snake
