#include "client/bot/battlesnake.hpp"

#include <fmt/core.h>

#include "shared/platform/network.hpp"
#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

constexpr std::size_t max_battlesnake_reply = 65'536;
constexpr std::size_t longest_quoted_reply = 80;
constexpr int largest_usual_side = 25;
constexpr std::chrono::milliseconds shortest_usual_timeout{150};
constexpr std::string_view move_route = "/move";

std::vector<Endpoint> endpoints_of(const BattlesnakeUrl& url) {
    std::vector<Endpoint> endpoints;
    for (const Ip ip : resolve(url.host)) endpoints.emplace_back(Address{ip, url.port});
    return endpoints;
}

// Empty for a reply that says that all is well.
std::string failure_of(const HttpClient::Outcome& outcome) {
    if (const auto* cause = std::get_if<std::string>(&outcome)) return *cause;
    const auto status = static_cast<int>(std::get<HttpReply>(outcome).status);
    if (status / 100 == 2) return "";
    return fmt::format("status {}{}", status, status / 100 == 3 ? ", a redirect, which is never followed" : "");
}

// Only the members of the outer object are kept, since copying deeply nested JSON would overflow the stack.
nlohmann::json json_of(const HttpClient::Outcome& outcome) {
    const auto shallow = [](int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
        return depth <= 1;
    };
    return nlohmann::json::parse(std::get<HttpReply>(outcome).body, shallow, false);
}

void warn_if_unusual(const Position& position, Faults& faults) {
    const Board& board = position.world.board;
    if (std::max(board.inner_width(), board.inner_height()) > largest_usual_side) {
        faults.add(Fault::large_board,
                   fmt::format("gets a board of {0}x{1}, and many Battlesnakes play badly on more than {2}x{2}.",
                               board.inner_width(), board.inner_height(), largest_usual_side));
    }
    if (position.timeout < shortest_usual_timeout) {
        faults.add(Fault::short_timeout,
                   fmt::format("gets {} ms for a move, and many Battlesnakes hardly think in less than {} ms.",
                               position.timeout.count(), shortest_usual_timeout.count()));
    }
}

// In the form of a UUID, as Battlesnake's own are.
std::string new_game_id() {
    const std::string digits = fmt::format("{:016x}{:016x}", random_number(), random_number());
    return fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3),
                       digits.substr(17, 3), digits.substr(20));
}

}  // namespace

Battlesnake::Battlesnake(BattlesnakeUrl url, Faults& faults)
    : url_{std::move(url)}, faults_{&faults}, http_{endpoints_of(url_), url_.authority, max_battlesnake_reply} {
    const std::string path = url_.path.empty() ? "/" : url_.path;
    http_.send({.path = path + url_.query});
    const HttpClient::Outcome outcome = http_.await(Time::clock::now() + start_patience)
                                            .value_or(fmt::format("no reply in {} s", start_patience.count()));
    if (const std::string failure = failure_of(outcome); !failure.empty())
        throw std::runtime_error{fmt::format("GET http://{}{} failed: {}", url_.authority, path, failure)};
    about_ = json_of(outcome);
}

void Battlesnake::begin_game(const Position& position, std::uint64_t /*seed*/) {
    game_.emplace(new_game_id(), about_);
    timeout_ = position.timeout;
    turn_ = -1;
    asked_about_ = {};
    latency_ = {};
    add_call({"/start", game_->of(position, 0, latency_), std::max(timeout_, notice_patience_)});
}

void Battlesnake::end_game(const World& world) {
    if (!game_) return;
    add_call({"/end", game_->at_end(world, turn_ + 1), std::max(timeout_, notice_patience_)});
    game_.reset();
}

// Beyond the ring it has no board. Straight on leads round the edge, and back in by the portal's other end.
void Battlesnake::ask(const Position& position) {
    answer_.reset();
    calls_.clear();
    http_.abandon();
    if (!game_ || !position.world.board.inside_wall(position.snake.head)) return;
    warn_if_unusual(position, *faults_);
    const std::pair about{position.world.seats[position.seat.value].life, position.snake.steps};
    if (std::exchange(asked_about_, about) != about) ++turn_;
    add_call({move_route, game_->of(position, turn_, latency_), position.timeout});
}

void Battlesnake::time_out() {
    if (calls_.empty() || calls_.front().route != move_route) return;
    latency_ = calls_.front().patience;
    faults_->add(Fault::late,
                 fmt::format("gave no answer to /move in {} ms, so its snake went straight on.", latency_.count()));
    finish_call();
}

bool Battlesnake::work(Time until) {
    if (calls_.empty()) return true;
    const Time deadline = sent_at_ + calls_.front().patience;
    if (const std::optional<HttpClient::Outcome> outcome = http_.await(std::min(until, deadline))) {
        take_reply(*outcome);
        finish_call();
    } else if (Time::clock::now() < deadline) {
        return false;
    } else if (calls_.front().route == move_route) {
        time_out();
    } else {
        faults_->add(Fault::notice, fmt::format("gave no reply to {} in time.", calls_.front().route));
        notice_patience_ = {};
        finish_call();
    }
    return calls_.empty();
}

void Battlesnake::add_call(Call call) {
    calls_.push_back(std::move(call));
    if (calls_.size() == 1) send_first_call();
}

void Battlesnake::send_first_call() {
    sent_at_ = Time::clock::now();
    Call& call = calls_.front();
    http_.send({.method = "POST",
                .path = fmt::format("{}{}{}", url_.path, call.route, url_.query),
                .json = std::move(call.json)});
}

void Battlesnake::finish_call() {
    http_.abandon();
    calls_.pop_front();
    if (!calls_.empty()) send_first_call();
}

void Battlesnake::take_reply(const HttpClient::Outcome& outcome) {
    const std::string failure = failure_of(outcome);
    if (calls_.front().route != move_route) {
        if (!failure.empty()) faults_->add(Fault::notice, fmt::format("failed {}: {}.", calls_.front().route, failure));
        return;
    }
    latency_ = std::chrono::round<std::chrono::milliseconds>(Time::clock::now() - sent_at_);
    if (!failure.empty()) {
        return faults_->add(std::holds_alternative<HttpReply>(outcome) ? Fault::nonsense : Fault::gone,
                            fmt::format("failed /move, so its snake went straight on: {}.", failure));
    }
    answer_ = direction_named(text_member(json_of(outcome), "move"));
    if (answer_) return;
    faults_->add(Fault::nonsense,
                 fmt::format(R"(answered {}, so its snake went straight on. An answer is like {{"move":"up"}}.)",
                             quote(std::get<HttpReply>(outcome).body.substr(0, longest_quoted_reply))));
}

}  // namespace snake
