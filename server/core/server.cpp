// The server's tick, and what each message from a player does.
#include "server/core/server.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "server/core/session_manager.hpp"
#include "shared/base/accumulator.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

class Server::Logic final : private ConnectionManager::Listener {
public:
    Logic(ServerSettings chosen, const KeyPair& identity, Transport& transport, Services& services, Time now)
        : settings{std::move(chosen)},
          room_manager{settings},
          connections{settings, identity, transport, services, counters, *this},
          sessions{settings, connections, room_manager, services, counters},
          transport_{&transport},
          context_{&services, &settings.lag, &counters},
          now_{now} {}

    void advance(Time now) {
        const int due = count_due_ticks(now);
        connections.poll(now);
        if (due == 0) return;
        for (Room& room : room_manager.rooms()) {
            play(room, due);
            broadcast(room);
        }
        room_manager.close_empty_rooms();
        transport_->flush();
        connections.tidy();
    }

    void send_away(Room& room, const Refusal& refusal) {
        while (!room.sessions.empty()) sessions.dismiss(room.sessions.front(), refusal);
    }

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Time next_tick_at() const { return now_ + accumulator_.until_next(); }
    [[nodiscard]] bool idle() const { return connections.empty() && room_manager.rooms().empty(); }

    ServerSettings settings;
    Counters counters;
    RoomManager room_manager;
    ConnectionManager connections;
    SessionManager sessions;
    std::set<PublicKey> muted;  // by identity, so that joining again does not lift it

private:
    int count_due_ticks(Time now) {
        const Duration elapsed = now - std::exchange(now_, now);
        const int due = accumulator_.add(elapsed);
        if (idle()) return due;
        counters.ticks += static_cast<std::uint64_t>(due);
        counters.dropped_ticks +=
            static_cast<std::uint64_t>(std::max<std::int64_t>(0, std::chrono::floor<Ticks>(elapsed).count() - due));
        return due;
    }

    void play(Room& room, int ticks) {
        sessions.check_presence(room, now_);
        for (; ticks > 0 && !room.sessions.empty(); --ticks) {
            const World& world = room.game.world();
            if (!sessions.admitting() && round_begins_next(world)) {
                send_away(room, {Reason::shutting_down, "The round is over and the server is shutting down."});
            } else if (world.tick >= limits::last_tick) {
                send_away(room, {Reason::other, "This room has been open for four years and is closing. Join again."});
            } else {
                room.game.tick(context_);
            }
        }
    }

    void broadcast(Room& room) {
        const World& world = room.game.world();
        Update update{.tick = world.tick};
        if (world.tick - room.hashed_at >= std::chrono::seconds{1}) {
            room.hashed_at = world.tick;
            update.hash = hash_of(world);
        }
        Bytes keyframe;
        for (Session& session : room.sessions) {
            if (!session.peer) continue;
            if (session.delta_sender.needs_keyframe(world.tick)) {
                if (keyframe.empty()) keyframe = encode(ServerMessage{keyframe_of(world)});
                connections.send_encoded(*session.peer, Channel::reliable, keyframe);
                session.delta_sender.sent_keyframe(world.tick);
                ++counters.keyframes;
            }
            const Selection selection = session.delta_sender.select(room.game.history());
            update.input_ack = static_cast<std::uint8_t>(session.sequence);
            if (selection.reliable != 0)
                send_update(room, *session.peer, Channel::reliable, update, selection.reliable);
            send_update(room, *session.peer, Channel::unreliable, update, selection.unreliable);
        }
    }

    void send_update(const Room& room, PeerId peer, Channel channel, Update update, std::uint64_t included) {
        gather(room.game.history(), included, deltas_);
        update.included = included;
        update.deltas = deltas_;
        connections.send(peer, channel, update);
    }

    ServerInfo describe() override {
        return {.name = clean_text(settings.name, max_server_name_characters),
                .needs_password = !settings.password.empty(),
                .players = static_cast<std::uint16_t>(sessions.size()),
                .max_players = static_cast<std::uint16_t>(settings.max_players),
                .rooms = room_manager.listing()};
    }

    void on_gone(PeerId peer) override { sessions.detach(peer, now_); }

    void on_message(PeerId peer, const ClientMessage& message) override {
        if (Session* session = sessions.on(peer)) {
            session->heard_at = now_;
            std::visit([&](const auto& kind) { take(*session, kind); }, message);
        } else if (const auto* join = std::get_if<Join>(&message)) {
            sessions.join(peer, *join, now_);
        } else {
            ++counters.rejected_packets;
        }
    }

    static void take(Session& session, const Input& input) {
        if (input.sequence <= session.sequence) return;  // overtaken by a newer one
        RoomGame& game = session.room->game;
        session.sequence = input.sequence;
        session.delta_sender.acknowledge(input, game.world().tick);
        if (session.seat) game.input_buffer(*session.seat).receive(input.turn_input);
    }

    void take(Session& /*session*/, const Join& /*again*/) { ++counters.rejected_packets; }

    void take(Session& session, const Say& say) {
        if (muted.contains(session.identity)) {
            reply(session, Chat{.text = "You are muted on this server."});
        } else if (!session.chat.spend(limits::chat, now_) || !session.room->chat.spend(limits::room_chat, now_)) {
            reply(session, Chat{.text = "Too much chat at once: that line was not sent."});
        } else if (const std::string text = clean_text(say.text, max_chat_characters); !text.empty()) {
            sessions.tell(*session.room, Chat{session.name, text});
        }
    }

    void take(Session& session, const Pause& pause) {
        Room& room = *session.room;
        const bool alone = session.seat && room.sessions.size() == 1 && room.game.world().round.number > 0;
        if (pause.paused && !(alone && sessions.admitting())) {
            reply(session, Chat{.text = alone ? "No pausing now: the server is shutting down."
                                              : "Only the one person in a room can pause it, and spectators count."});
        } else if (!pause.paused || session.pauses.spend(limits::pauses, now_)) {
            sessions.set_paused(room, pause.paused);
        }
    }

    void take(Session& session, const AskScores& asked) {
        reply(session, Scores{asked, context_.services->top_scores(asked)});
    }

    void take(Session& session, Request request) {
        switch (request) {
            case Request::leave: sessions.remove(session, "it quit"); break;
            case Request::wake:
                if (session.seat) session.room->game.wake(*session.seat);
                break;
            case Request::keyframe: repair(session); break;
        }
    }

    // A replica that disagrees is a bug in the game, or a client that lies.
    void repair(Session& session) {
        if (!session.keyframes.spend(limits::keyframes, now_)) {
            sessions.dismiss(session,
                             {Reason::other, "Your game keeps disagreeing with the server's. Is it the same version?"});
            return;
        }
        ++counters.desyncs;
        session.delta_sender.request_keyframe();
        context_.services->log(Severity::warning,
                               fmt::format("desync: {} in room {} at tick {}", quote(session.name),
                                           quote(session.room->name), session.room->game.world().tick.value));
    }

    void reply(const Session& session, const ServerMessage& message) {
        if (session.peer) connections.send(*session.peer, Channel::reliable, message);
    }

    Transport* transport_;
    TickContext context_;
    Accumulator accumulator_;
    Time now_;
    Bytes deltas_;
};

Server::Server(ServerSettings settings, const KeyPair& identity, Transport& transport, Services& services, Time now)
    : logic_{std::make_unique<Logic>(std::move(settings), identity, transport, services, now)} {}

Server::~Server() = default;

void Server::advance(Time now) { logic_->advance(now); }
Time Server::next_tick_at() const { return logic_->next_tick_at(); }
bool Server::idle() const { return logic_->idle(); }
void Server::reconfigure(ServerSettings settings) { logic_->settings = std::move(settings); }
bool Server::draining() const { return !logic_->sessions.admitting(); }
std::size_t Server::player_count() const { return logic_->sessions.size(); }
const Counters& Server::counters() const { return logic_->counters; }

void Server::say(std::string_view text) {
    const Chat notice{.text = clean_text(text, max_chat_characters)};
    for (const Room& room : logic_->room_manager.rooms()) logic_->sessions.tell(room, notice);
}

bool Server::dismiss(PlayerId session, const Refusal& refusal) {
    Session* found = logic_->sessions.find(session);
    if (found != nullptr) logic_->sessions.dismiss(*found, refusal);
    return found != nullptr;
}

bool Server::mute(PlayerId session, bool muted) {
    const Session* found = logic_->sessions.find(session);
    if (found == nullptr) return false;
    if (muted) {
        logic_->muted.insert(found->identity);
    } else {
        logic_->muted.erase(found->identity);
    }
    return true;
}

void Server::drain() {
    logic_->sessions.stop_admitting({Reason::shutting_down, "The server is shutting down and takes no new players."});
    for (Room& room : logic_->room_manager.rooms()) logic_->sessions.set_paused(room, false);
}

void Server::shut_down() {
    const Refusal farewell{Reason::shutting_down, "The server has shut down."};
    logic_->sessions.stop_admitting(farewell);
    for (Room& room : logic_->room_manager.rooms()) logic_->send_away(room, farewell);
    logic_->room_manager.close_empty_rooms();
}

std::vector<PlayerReport> Server::players() const {
    std::vector<PlayerReport> reports;
    for (const Room& room : logic_->room_manager.rooms()) {
        for (const Session& session : room.sessions) {
            reports.push_back({session.id, session.name, session.identity, session.address, room.name, !session.seat,
                               session.away(logic_->now()), logic_->muted.contains(session.identity),
                               session.seat ? room.game.world().seats[session.seat->value].score : 0});
        }
    }
    return reports;
}

std::vector<RoomReport> Server::rooms() const {
    std::vector<RoomReport> reports;
    for (const Room& room : logic_->room_manager.rooms()) {
        const World& world = room.game.world();
        reports.push_back({room.name, room.listed, world.setup.mode, world.round.phase,
                           static_cast<int>(room.sessions.size()), room.game.bots(), world.setup.seats});
    }
    return reports;
}

const World* Server::world_of(PlayerId session) const {
    const Session* found = logic_->sessions.find(session);
    return found != nullptr ? &found->room->game.world() : nullptr;
}

}  // namespace snake
