// The server's tick, and what each message from a player does.
#include "server/core/server.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "server/core/session_manager.hpp"
#include "shared/base/accumulator.hpp"
#include "shared/protocol/codec.hpp"

namespace snake {

class Server::Logic final : private Door::Inside {
public:
    Logic(ServerSettings chosen, const KeyPair& identity, Socket& socket, Services& services, Time now)
        : settings{std::move(chosen)},
          lobby{settings},
          door{settings, identity, socket, services, counters, *this},
          roster{settings, door, lobby, services, counters},
          socket_{&socket},
          workshop_{&services, &settings.lag, &counters},
          now_{now} {}

    void advance(Time now) {
        const int due = count_due_ticks(now);
        door.poll(now);
        if (due == 0) return;
        for (Room& room : lobby.rooms()) {
            play(room, due);
            broadcast(room);
        }
        lobby.close_empty_rooms();
        socket_->flush();
        door.tidy();
    }

    void send_away(Room& room, const Refusal& refusal) {
        while (!room.players.empty()) roster.dismiss(room.players.front(), refusal);
    }

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Time next_tick_at() const { return now_ + accumulator_.until_next(); }
    [[nodiscard]] bool idle() const { return door.empty() && lobby.rooms().empty(); }

    ServerSettings settings;
    Counters counters;
    Lobby lobby;
    Door door;
    Roster roster;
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
        roster.check_presence(room, now_);
        for (; ticks > 0 && !room.players.empty(); --ticks) {
            const World& world = room.match.world();
            if (!roster.admitting() && round_begins_next(world)) {
                send_away(room, {Reason::shutting_down, "The round is over and the server is shutting down."});
            } else if (world.tick >= limits::last_tick) {
                send_away(room, {Reason::other, "This room has been open for four years and is closing. Join again."});
            } else {
                room.match.tick(workshop_);
            }
        }
    }

    void broadcast(Room& room) {
        const World& world = room.match.world();
        Update update{.tick = world.tick};
        if (world.tick - room.hashed_at >= std::chrono::seconds{1}) {
            room.hashed_at = world.tick;
            update.hash = hash_of(world);
        }
        Bytes keyframe;
        for (Player& player : room.players) {
            if (!player.peer) continue;
            if (player.stream.needs_keyframe(world.tick)) {
                if (keyframe.empty()) keyframe = encode(ServerMessage{keyframe_of(world)});
                door.send_encoded(*player.peer, Channel::reliable, keyframe);
                player.stream.sent_keyframe(world.tick);
                ++counters.keyframes;
            }
            const Selection selection = player.stream.select(room.match.history());
            update.echo = static_cast<std::uint8_t>(player.sequence);
            if (selection.reliable != 0) send_update(room, *player.peer, Channel::reliable, update, selection.reliable);
            send_update(room, *player.peer, Channel::stream, update, selection.streamed);
        }
    }

    void send_update(const Room& room, PeerId peer, Channel channel, Update update, std::uint64_t included) {
        gather(room.match.history(), included, deltas_);
        update.included = included;
        update.deltas = deltas_;
        door.send(peer, channel, update);
    }

    ServerInfo describe() override {
        return {.name = clean_text(settings.name, max_server_name_characters),
                .needs_password = !settings.password.empty(),
                .players = static_cast<std::uint16_t>(roster.size()),
                .max_players = static_cast<std::uint16_t>(settings.max_players),
                .rooms = lobby.listing()};
    }

    void on_gone(PeerId peer) override { roster.detach(peer, now_); }

    void on_message(PeerId peer, const ClientMessage& message) override {
        if (Player* player = roster.on(peer)) {
            player->heard_at = now_;
            std::visit([&](const auto& kind) { take(*player, kind); }, message);
        } else if (const auto* join = std::get_if<Join>(&message)) {
            roster.join(peer, *join, now_);
        } else {
            ++counters.rejected_packets;
        }
    }

    static void take(Player& player, const Input& input) {
        if (input.sequence <= player.sequence) return;  // overtaken by a newer one
        Match& match = player.room->match;
        player.sequence = input.sequence;
        player.stream.acknowledge(input, match.world().tick);
        if (player.seat) match.gate(*player.seat).steer(input.steering);
    }

    void take(Player& /*player*/, const Join& /*again*/) { ++counters.rejected_packets; }

    void take(Player& player, const Say& say) {
        if (muted.contains(player.identity)) {
            reply(player, Chat{.text = "You are muted on this server."});
        } else if (!player.chat.spend(limits::chat, now_) || !player.room->chat.spend(limits::room_chat, now_)) {
            reply(player, Chat{.text = "Too much chat at once: that line was not sent."});
        } else if (const std::string text = clean_text(say.text, max_chat_characters); !text.empty()) {
            roster.tell(*player.room, Chat{player.name, text});
        }
    }

    void take(Player& player, const Pause& pause) {
        Room& room = *player.room;
        const bool alone = player.seat && room.players.size() == 1 && room.match.world().round.number > 0;
        if (pause.paused && !(alone && roster.admitting())) {
            reply(player, Chat{.text = alone ? "No pausing now: the server is shutting down."
                                             : "Only the one person in a room can pause it, and spectators count."});
        } else if (!pause.paused || player.pauses.spend(limits::pauses, now_)) {
            roster.set_paused(room, pause.paused);
        }
    }

    void take(Player& player, const AskScores& asked) {
        reply(player, Scores{asked, workshop_.services->top_scores(asked)});
    }

    void take(Player& player, Request request) {
        switch (request) {
            case Request::leave: roster.remove(player, "it quit"); break;
            case Request::wake:
                if (player.seat) player.room->match.wake(*player.seat);
                break;
            case Request::keyframe: repair(player); break;
        }
    }

    // A replica that disagrees is a bug in the game, or a client that lies.
    void repair(Player& player) {
        if (!player.keyframes.spend(limits::keyframes, now_)) {
            roster.dismiss(player,
                           {Reason::other, "Your game keeps disagreeing with the server's. Is it the same version?"});
            return;
        }
        ++counters.desyncs;
        player.stream.request_keyframe();
        workshop_.services->log(Severity::warning,
                                fmt::format("desync: {} in room {} at tick {}", quote(player.name),
                                            quote(player.room->name), player.room->match.world().tick.value));
    }

    void reply(const Player& player, const ServerMessage& message) {
        if (player.peer) door.send(*player.peer, Channel::reliable, message);
    }

    Socket* socket_;
    Workshop workshop_;
    Accumulator accumulator_;
    Time now_;
    Bytes deltas_;
};

Server::Server(ServerSettings settings, const KeyPair& identity, Socket& socket, Services& services, Time now)
    : logic_{std::make_unique<Logic>(std::move(settings), identity, socket, services, now)} {}

Server::~Server() = default;

void Server::advance(Time now) { logic_->advance(now); }
Time Server::next_tick_at() const { return logic_->next_tick_at(); }
bool Server::idle() const { return logic_->idle(); }
void Server::reconfigure(ServerSettings settings) { logic_->settings = std::move(settings); }
bool Server::draining() const { return !logic_->roster.admitting(); }
std::size_t Server::player_count() const { return logic_->roster.size(); }
const Counters& Server::counters() const { return logic_->counters; }

void Server::say(std::string_view text) {
    const Chat notice{.text = clean_text(text, max_chat_characters)};
    for (const Room& room : logic_->lobby.rooms()) logic_->roster.tell(room, notice);
}

bool Server::dismiss(PlayerId player, const Refusal& refusal) {
    Player* found = logic_->roster.find(player);
    if (found != nullptr) logic_->roster.dismiss(*found, refusal);
    return found != nullptr;
}

bool Server::mute(PlayerId player, bool muted) {
    const Player* found = logic_->roster.find(player);
    if (found == nullptr) return false;
    if (muted) {
        logic_->muted.insert(found->identity);
    } else {
        logic_->muted.erase(found->identity);
    }
    return true;
}

void Server::drain() {
    logic_->roster.stop_admitting({Reason::shutting_down, "The server is shutting down and takes no new players."});
    for (Room& room : logic_->lobby.rooms()) logic_->roster.set_paused(room, false);
}

void Server::shut_down() {
    const Refusal farewell{Reason::shutting_down, "The server has shut down."};
    logic_->roster.stop_admitting(farewell);
    for (Room& room : logic_->lobby.rooms()) logic_->send_away(room, farewell);
    logic_->lobby.close_empty_rooms();
}

std::vector<PlayerReport> Server::players() const {
    std::vector<PlayerReport> reports;
    for (const Room& room : logic_->lobby.rooms()) {
        for (const Player& player : room.players) {
            reports.push_back({player.id, player.name, player.identity, player.address, room.name, !player.seat,
                               player.away(logic_->now()), logic_->muted.contains(player.identity),
                               player.seat ? room.match.world().seats[player.seat->value].score : 0});
        }
    }
    return reports;
}

std::vector<RoomReport> Server::rooms() const {
    std::vector<RoomReport> reports;
    for (const Room& room : logic_->lobby.rooms()) {
        const World& world = room.match.world();
        reports.push_back({room.name, room.listed, world.setup.mode, world.round.phase,
                           static_cast<int>(room.players.size()), room.match.bots(), world.setup.seats});
    }
    return reports;
}

const World* Server::world_of(PlayerId player) const {
    const Player* found = logic_->roster.find(player);
    return found != nullptr ? &found->room->match.world() : nullptr;
}

}  // namespace snake
