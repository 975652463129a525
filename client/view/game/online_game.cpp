#include "client/view/game/online_game.hpp"

#include "shared/platform/background.hpp"
#include "shared/platform/enet/enet_transport.hpp"

namespace snake::view {

std::string journal_address(const std::string& typed) {
    const HostAndPort target = parse_address(typed);
    return fold_text(target.host) + ":" + std::to_string(target.port);
}

Visit::Visit(App& app, Destination destination)
    : app_{&app},
      destination_{std::move(destination)},
      lookup_{in_background([address = destination_.address] { return resolve(parse_address(address)); })} {}

Visit::~Visit() {
    if (!client_) return;
    // While the link is lost the server cannot hear us leave, and the token is still good for the seat.
    if (slot_ && client_->state() == LinkState::connected) slot_->clear();
    client_->leave();
}

void Visit::update(Time now) {
    try {
        if (is_ready(lookup_)) connect(lookup_.get(), now);
    } catch (const std::exception& error) {
        failure_ = Ending{.kind = Ending::Kind::no_answer, .text = error.what()};
    }
    if (!client_) return;
    client_->advance(now);
    const Frame& frame = scene_.frame(*client_, now);
    frame_ = frame.world != nullptr ? &frame : nullptr;
}

void Visit::connect(Address server, Time now) {
    const Profile& profile = app_->profile();
    JoinOptions options{.server = server,
                        .identity = profile.identity(),
                        .join = {.token = random_bytes<Token>(),
                                 .name = app_->player_name(),
                                 .room = clean_text(destination_.room, max_room_characters),
                                 .password = destination_.password,
                                 .spectate = destination_.spectate}};
    if (!destination_.local) options.known_key = profile.journal().key_of(journal_address(destination_.address));
    if (!destination_.local && !destination_.spectate) {
        slot_.emplace(profile.seats_folder(), server, options.join.room);
        options.join.token = slot_->token();
        options.earlier_stay = slot_->earlier_stay();
    }
    ClientListener& listener = *this;
    client_ = std::make_unique<Client>(std::move(options), EnetSocket::open, listener, now);
}

void Visit::on_welcome(const Welcome& welcome, const PublicKey& server_key) {
    if (slot_ && !client_->resumed() && !slot_->save(welcome))
        app_->notify("Your seat could not be saved, so a restart would lose it.");
    const bool first = client_->world() == nullptr;
    if (first && !destination_.local) {
        const KnownServer server{journal_address(destination_.address), server_key};
        app_->profile().change_journal([&](Journal& journal) { journal.note_visit(server); });
    }
}

void Visit::on_link(LinkState state) {
    const auto& log = app_->surroundings().log;
    if (state == LinkState::lost) log("link lost");
    if (state != LinkState::connected || !client_->welcome()) return;
    const Welcome& welcome = *client_->welcome();
    log((client_->resumed() ? "resumed in room " : "connected to room ") + quote(welcome.room) + " of " +
        quote(destination_.address) + " as " + quote(welcome.name));
}

}  // namespace snake::view
