#include "client/netcode/client_session.hpp"

#include <utility>

namespace snake {
namespace {

// How long without an ack until a connection counts as lost. TCP stalls for longer while it recovers from loss.
constexpr Duration udp_silence = std::chrono::milliseconds{500};
constexpr Duration tcp_silence = std::chrono::seconds{3};
constexpr Duration still_allowance = std::chrono::milliseconds{500};

// How long until the client gives up.
constexpr Duration first_answer_timeout = std::chrono::seconds{5};
constexpr Duration first_tcp_answer_timeout = std::chrono::seconds{8};  // after TCP's and HTTP's handshakes
constexpr Duration first_join_timeout = std::chrono::seconds{30};
constexpr Duration give_up_after = std::chrono::seconds{120};
constexpr Duration persist_for = std::chrono::minutes{10};   // as long as a party remembers its people
constexpr Duration longest_frame = std::chrono::seconds{5};  // a longer gap between two polls was a sleep

// A step of the handshake may take this and two round trips: enough for ENet to send a lost packet once more.
constexpr Duration handshake_step_patience = std::chrono::milliseconds{600};
constexpr int most_patience_factor = 5;
constexpr Duration demotion = std::chrono::milliseconds{500};  // how long after its rivals a stalling route starts

constexpr Duration home_head_start = std::chrono::seconds{1};
constexpr Duration between_refusals = std::chrono::milliseconds{200};  // when we are sent to where we have just been

// The client will not stay to resend a lost `leave`, so it goes in several datagrams at once.
void say_farewell(Connection& connection) {
    constexpr int farewell_copies = 3;
    for (int copy = 0; copy < farewell_copies; ++copy) {
        connection.send(Channel::unreliable, Request::leave);
        connection.flush();
    }
    connection.send(Channel::reliable, Request::leave);  // this one cannot overtake the Join
    connection.close();
    connection.flush();
}

}  // namespace

ClientSession::ClientSession(JoinOptions options, const std::vector<Route>& routes, Deliver deliver,
                             NetworkStats& stats, Time now)
    : options_{std::move(options)}, deliver_{std::move(deliver)}, stats_{&stats}, now_{now}, working_at_{now} {
    for (const Route& route : routes) candidates_.push_back({route, false});
    for (const Route& route : routes) {
        if (route.open_to) candidates_.push_back({route, true});
    }
    Join& join = options_.join;
    join.room = clean_text(join.room, max_room_characters);
    set_lineup(join.lineup);
    if (join.password.size() > max_password_bytes)
        ending_ = {Ending::Kind::refused, counted(NoticeCode::password_too_long, max_password_bytes)};
}

void ClientSession::set_lineup(Lineup lineup) {
    for (std::optional<LocalPlayer>& player : lineup.players) {
        if (player) player->name = clean_text(player->name, max_name_characters);
    }
    options_.join.lineup = std::move(lineup);
}

void ClientSession::poll(Time now, bool still) {
    // Time spent asleep, as on a locked phone, was not spent trying.
    if (const Duration gap = now - std::exchange(now_, now); gap > longest_frame) asleep_ += gap;
    if (active_ && !ending_) active_->poll(now);
    if (spare_ && !ending_) spare_->poll(now);
    if (ending_) return;
    if (active_) {
        const Duration silence = (route_->tcp ? tcp_silence : udp_silence) + (still ? still_allowance : Duration{});
        if (now - working_at_ > silence || active_->progress() == Connection::Progress::closed) lost_ = true;
    }
    race_routes();
    give_up_if_hopeless();
}

Route ClientSession::homeward(Route route) const {
    if (!home_.name.empty() && route.open_to) route.open = std::bind_front(route.open_to, home_);
    return route;
}

bool ClientSession::is_due(const Candidate& candidate) const {
    const Route& route = candidate.route;
    const bool knows_home = !home_.name.empty();
    if (candidate.homeward && (!knows_home || (!route.tcp && home_.address.empty()))) return false;
    if (!needs_connection()) return candidate.homeward && !route.tcp;  // connected, and trying for UDP instead

    // Outside a fleet, a name's other addresses may be other servers, which do not have our seat.
    if (!in_fleet_ && !may_have_seat(route)) return false;
    const Duration head_start = knows_home && !candidate.homeward ? home_head_start : Duration{};
    const bool only_way_home = candidate.homeward && home_.address.empty();
    return now_ - race_began_at_.value() >= head_start + (only_way_home ? Duration{} : route.delay);
}

void ClientSession::restart_race(Duration pause) {
    for (Candidate& candidate : candidates_) candidate.attempt.reset();
    race_began_at_ = now_ + pause;
}

// Returns the leader of the race, if there is one: the first attempt whose query was answered, or the first such that
// goes home.
ClientSession::Candidate* ClientSession::poll_attempts() {
    // The proxy may have picked a server that is frozen, and picks another each time.
    const Duration patience = (2 * home_head_start) + (active_ ? 6 * active_->query_time() : first_answer_timeout);
    Candidate* leader = nullptr;
    for (Candidate& candidate : candidates_) {
        std::unique_ptr<Connection>& attempt = candidate.attempt;
        // Once the Join is on its way the server will drop the old connection, so the new one must go on.
        if (attempt && !racing() && attempt->progress() != Connection::Progress::joining) attempt.reset();
        if (attempt) attempt->poll(now_);  // before it is judged: after a slow frame its answer may be waiting
        if (!attempt) continue;
        if (attempt->progress() != Connection::Progress::querying) {
            if (leader == nullptr || candidate.homeward > leader->homeward) leader = &candidate;
        } else if (in_fleet_ && !candidate.homeward && now_ - attempt->progressed_at() > patience) {
            attempt.reset();
        }
    }
    return leader;
}

void ClientSession::race_routes() {
    Candidate* leader = poll_attempts();
    if (ending_) return;
    if (leader != nullptr && restart_after_ && !leader->homeward) {
        // The proxy picks another server next time. UDP would reach the same one, so it backs off to let WebSocket win.
        Duration& delay = leader->route.delay;
        const bool backs_off = !leader->route.tcp && std::ranges::any_of(candidates_, &Route::tcp, &Candidate::route);
        delay = backs_off ? std::min((2 * delay) + home_head_start, 4 * home_head_start) : Duration{};
    }
    if (const auto pause = std::exchange(restart_after_, std::nullopt)) return restart_race(*pause);

    // As an outage ends, any server may answer first. Home gets its head start once more, as only it has our seat.
    if (leader != nullptr && !leader->homeward && !home_.name.empty() && !std::exchange(home_had_chance_, true))
        return restart_race({});

    // Only the leader goes on to the handshake.
    if (leader != nullptr || !racing()) {
        race_began_at_.reset();
        for (Candidate& candidate : candidates_) {
            if (&candidate != leader) candidate.attempt.reset();
        }
        if (leader != nullptr) drop_if_stalled(*leader);
        return;
    }

    race_began_at_ = race_began_at_.value_or(now_);
    for (Candidate& candidate : candidates_) {
        if (candidate.attempt || !is_due(candidate)) continue;
        const Route route = candidate.homeward ? homeward(candidate.route) : candidate.route;
        candidate.attempt = std::make_unique<Connection>(options_, route, static_cast<Owner&>(*this), *stats_, now_);
        candidate.attempt->poll(now_);
    }
}

void ClientSession::drop_if_stalled(Candidate& leader) {
    answered_ = true;
    const Duration patience = (handshake_step_patience + (2 * leader.attempt->query_time())) *
                              std::min(1 + stalled_attempts_, most_patience_factor);
    if (now_ - leader.attempt->progressed_at() <= patience) return;
    leader.attempt.reset();
    if (++stalled_attempts_ < 2) return;

    // A route that answers queries but keeps stalling must not win every race.
    for (const Candidate& other : candidates_) {
        const bool rival = &other != &leader && may_have_seat(other.route);
        if (rival)
            leader.route.delay = std::max(leader.route.delay, std::min(other.route.delay + demotion, 4 * demotion));
    }
}

void ClientSession::give_up_if_hopeless() {
    const Duration answer_limit = candidates_.front().route.tcp ? first_tcp_answer_timeout : first_answer_timeout;
    const Duration joining_limit = answered_ ? first_join_timeout : answer_limit;
    const Duration usual_limit = active_ ? give_up_after : joining_limit;
    const bool persists = options_.persistence >= (active_ ? Persistence::once_joined : Persistence::always);
    if (ending_ || now_ - working_at_ - asleep_ <= (persists ? persist_for : usual_limit)) return;
    ending_ = {Ending::Kind::no_answer,
               {answered_ ? NoticeCode::stopped_answering : NoticeCode::no_answer, server_name()}};
    if (moving_) ending_ = {Ending::Kind::refused, {NoticeCode::shut_down}};
}

void ClientSession::acknowledged(bool current) {
    if (lost_ && !current) return;
    working_at_ = std::max(working_at_, now_);
    asleep_ = {};
    lost_ = home_had_chance_ = moving_ = false;
}

void ClientSession::note_stalls() {
    if (spare_ || !route_->tcp) return;
    spare_.emplace(options_, homeward(*route_), *active_, deliver_, *stats_);
}

// The candidate's attempt has been welcomed, and replaces the active connection.
void ClientSession::take_over(Candidate& candidate, const Welcome& welcome) {
    // The link's proxy carries no UDP, but the server that it has led to may have an address for that.
    const bool udp_untried = candidate.route.tcp && (!candidate.homeward || welcome.home != home_);
    try_udp_until_ = udp_untried && options_.join.role != Role::enquirer ? now_ + (2 * home_head_start) : Time{};

    active_ = std::move(candidate.attempt);
    route_ = &candidate.route;
    candidate.route.delay = {};
    spare_.reset();
    options_.known_key = active_->server_key();
    working_at_ = now_ + active_->query_time();  // no acknowledgement can come sooner
    stalled_attempts_ = 0;
    lost_ = home_had_chance_ = moving_ = false;
}

void ClientSession::on_message(Connection& from, Channel channel, const ServerMessage& message) {
    if (ending_) return;
    if (const auto* welcome = std::get_if<Welcome>(&message)) {  // a connection delivers nothing before it
        for (Candidate& candidate : candidates_) {
            if (candidate.attempt.get() == &from) take_over(candidate, *welcome);
        }

        // If the seat expires, the next Join must ask for this party and not open another.
        if (welcome->room.starts_with(party_prefix))
            options_.join.room = clean_text(welcome->room, max_room_characters);
        options_.join.new_party.reset();
        options_.join.takes_over = false;
        home_ = welcome->home;
        options_.join.tried = home_.name;
        in_fleet_ = !home_.name.empty();
    }
    if (const auto* state = std::get_if<RoomState>(&message); state != nullptr && state->party)  // its code may be new
        options_.join.room = clean_text(std::string{party_prefix} + state->party->code, max_room_characters);
    deliver_(channel, message);
}

void ClientSession::on_ending(Ending ending) {
    if (ending_) return;
    if (ending.why.code == NoticeCode::moving) {
        const bool news = !ending.elsewhere.name.empty() && ending.elsewhere != home_;
        restart_after_ = news ? Duration{} : between_refusals;
        home_ = std::move(ending.elsewhere);
        options_.join.tried = home_.name;
        home_had_chance_ = answered_ = true;
        in_fleet_ = in_fleet_ || !home_.name.empty();
        moving_ = moving_ || home_.name.empty();
        lost_ = active_ != nullptr;
        return;
    }

    // A resume that cannot be had just now is tried again, since the seat is still waiting. So is any join of a big
    // screen, where nobody would press TRY AGAIN.
    const bool passing = ending.reason() == Reason::too_fast || ending.why.code == NoticeCode::store_unreachable;
    if (passing && (lost_ || options_.join.role == Role::big_screen)) return;
    if (ending.why.code == NoticeCode::no_such_party && (active_ || options_.earlier_session))
        ending.why = {NoticeCode::party_lost};
    ending_ = std::move(ending);
}

void ClientSession::send(Channel channel, const ClientMessage& message) {
    if (active_ && !ending_) active_->send(channel, message);
    if (spare_ && !ending_ && channel == Channel::unreliable) spare_->send(message);
}

void ClientSession::flush() {
    if (active_) active_->flush();
    if (spare_) spare_->flush();
    for (const Candidate& candidate : candidates_) {
        if (candidate.attempt) candidate.attempt->flush();
    }
}

void ClientSession::leave(Ending ending) {
    if (ending_) return;
    ending_ = std::move(ending);
    if (active_) say_farewell(*active_);
    for (const Candidate& candidate : candidates_) {
        if (candidate.attempt) say_farewell(*candidate.attempt);
    }
}

}  // namespace snake
