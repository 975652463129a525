// Finding a server, and choosing a room on it.
#include <fmt/core.h>

#include "client/view/screens/screens.hpp"
#include "shared/net/link.hpp"

namespace snake::view {
namespace {

// A query in progress, and then its answers.
class PendingQuery {
public:
    PendingQuery(const App& app, std::string address, ServerQuery::Kind kind = ServerQuery::Kind::one_server)
        : address_{std::move(address)}, pending_{app.platform().query_servers(address_, kind)} {}

    void update() {
        try {
            if (is_ready(pending_)) found_ = pending_.get();
        } catch (const std::exception& error) {
            found_.clear();
            problem_ = error.what();
        }
    }

    // The answers so far stay until the new ones come.
    void repeat(const App& app) { pending_ = app.platform().query_servers(address_, ServerQuery::Kind::one_server); }

    [[nodiscard]] const std::string& address() const { return address_; }
    [[nodiscard]] bool done() const { return !pending_.valid(); }
    [[nodiscard]] const std::vector<ServerListEntry>& found() const { return found_; }

    // Once it is done and has found nothing: a sentence that says why.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    std::string address_;
    std::future<std::vector<ServerListEntry>> pending_;
    std::vector<ServerListEntry> found_;
    std::string problem_;
};

std::string server_line(const ServerListEntry& server) {
    const ServerInfo& info = server.info;
    if (info.protocol > newest_protocol)
        return fmt::format("speaks protocol {}, not {}", info.protocol, newest_protocol);
    return fmt::format("{}{}/{} players, {}, {} ms", info.needs_password ? "password, " : "", info.players,
                       info.max_players, count_of(std::ssize(info.rooms), "room"),
                       std::chrono::ceil<std::chrono::milliseconds>(server.ping).count());
}

class JoinScreen : public MenuScreen {
public:
    explicit JoinScreen(App& app) : MenuScreen{app} {}

    void update(Time /*now*/, Duration /*elapsed*/) override {
        const bool shown = app().on_top(*this);
        if (!std::exchange(shown_, shown) && shown) ask_recent();
        for (PendingQuery& query : recent_) query.update();
        if (search_) search_->update();
    }

private:
    void ask_recent() {
        constexpr std::size_t most_recent = 8;
        recent_.clear();
        for (const KnownServer& server : app().profile().history().servers) {
            if (recent_.size() < most_recent) recent_.emplace_back(app(), server.address);
        }
    }

    Page page() override {
        Page shown{.title = "JOIN"};
        shown.rows.push_back({.label = "ADDRESS",
                              .hint = "Type HOST or HOST:PORT, or paste a link with Ctrl+V, and press Enter.",
                              .activate = [this] { join(typed_); },
                              .field = field_of(typed_, max_address_characters)});
        shown.rows.push_back({.label = "SEARCH THE LAN",
                              .value = search_state(),
                              .hint = search_ && !search_->problem().empty()
                                          ? search_->problem()
                                          : "Asks " + app().settings().search_address + ".",
                              .activate = [this] {
                                  search_.emplace(app(), app().settings().search_address, ServerQuery::Kind::search);
                              }});
        for (const ServerListEntry& server : search_ ? search_->found() : std::vector<ServerListEntry>{}) {
            shown.rows.push_back(
                server_row("Found at ", to_string(server.address), server.info.name, server_line(server)));
        }
        for (const PendingQuery& query : recent_) {
            const bool up = !query.found().empty();
            const std::string silence = query.done() ? "no answer" : "asking…";
            shown.rows.push_back(server_row("Joined before, at ", query.address(),
                                            up ? query.found()[0].info.name : query.address(),
                                            up ? server_line(query.found()[0]) : silence));
        }
        shown.rows.push_back(name_row(app()));
        shown.rows.push_back(back_row());
        return shown;
    }

    [[nodiscard]] std::string search_state() const {
        if (!search_) return "";
        if (!search_->done()) return "searching…";
        return search_->found().empty() ? "none found" : fmt::format("{} found", search_->found().size());
    }

    Row server_row(const std::string& how, const std::string& address, std::string name, std::string summary) {
        return {.name = std::move(name),
                .value = std::move(summary),
                .hint = how + address + ".",
                .activate = [this, address] { join(address); }};
    }

    void join(const std::string& address) {
        try {
            const ServerAddress link = parse_address(address);
            constexpr std::array schemes{"", "udp://", "ws://"};  // in the order of Via
            Destination destination{.address = schemes[static_cast<std::size_t>(link.via)] + canonical_address(address),
                                    .room = link.room,
                                    .name = link.name,
                                    .view = link.view};
            if (!link.replay.empty())
                return app().open(server_replay_screen(app(), std::move(destination), link.replay, link.follow));
            const bool big = link.view == LinkView::big_screen;
            if (big) destination = as_big_screen(app(), std::move(destination));
            if (link.damaged) return app().open(damaged_link_screen(app(), std::move(destination)));
            app().open(link.room.empty() && !big ? rooms_screen(app(), std::move(destination))
                                                 : game_screen(app(), std::move(destination)));
        } catch (const std::invalid_argument& error) {
            app().notify(error.what());
        }
    }

    std::string typed_;
    std::vector<PendingQuery> recent_;
    std::optional<PendingQuery> search_;
    bool shown_ = false;
};

class RoomsScreen : public MenuScreen {
public:
    RoomsScreen(App& app, Destination destination, const Screen* replaced)
        : MenuScreen{app},
          destination_{std::move(destination)},
          replaced_{replaced != nullptr ? replaced : this},
          query_{app, destination_.address} {
        destination_.from_command_line = false;
    }

    void update(Time now, Duration /*elapsed*/) override {
        constexpr std::chrono::seconds refresh_after{3};
        query_.update();
        if (!query_.done() || !waited_until_) waited_until_ = now;
        if (now > *waited_until_ + refresh_after && app().on_top(*this) && !app().hidden()) query_.repeat(app());
    }

private:
    Page page() override {
        if (query_.found().empty()) {
            const std::string& problem = query_.problem();
            return {"ROOMS",
                    problem.empty() ? "Asking " + destination_.address + "…" : problem + " Still trying…",
                    {back_row("CANCEL")}};
        }
        const ServerListEntry& server = query_.found().front();
        Page shown{"ROOMS", isolate(server.info.name) + " at " + destination_.address + "\n" + server_line(server)};
        std::vector<ListedRoom> rooms = server.info.rooms;
        std::ranges::sort(rooms, {}, [](const ListedRoom& room) { return std::pair{-room.people, room.name}; });
        for (const ListedRoom& room : rooms) {
            const Mode mode = room.mode.known().value();
            const bool alone = traits_of(mode).dated;
            const std::string seats = alone ? "" : fmt::format("/{:<2}", room.seats);
            shown.rows.push_back(
                {.name = room.name,
                 .value = fmt::format("{} {:>3}{} playing", room.name == name_of(mode) ? "" : name_of(mode),
                                      room.people, seats),
                 .hint =
                     alone ? "Everyone has today's board to themselves." : "When a room is full, another copy opens.",
                 .activate = [this, name = room.name] { enter(name); }});
        }
        if (server.info.protocol >= party_protocol) add_party_rows(shown.rows);
        shown.rows.push_back({.label = "OTHER ROOM",
                              .hint = "Type the name of a room that is not listed.",
                              .activate = [this] { enter(typed_); },
                              .field = field_of(typed_, max_room_characters)});
        shown.rows.push_back({.label = "JOIN TO",
                              .value = destination_.spectate ? "watch" : "play",
                              .adjust = [this](int /*step*/) { destination_.spectate = !destination_.spectate; }});
        shown.rows.push_back(back_row());
        return shown;
    }

    void add_party_rows(std::vector<Row>& rows) {
        const auto start = [this] {
            destination_.new_party = first_party_options(app());
            enter("");
        };
        const auto join = [this] {
            if (!code_.empty()) enter(std::string{party_prefix} + code_);
        };
        if (!app().platform().home) {  // a page has it on the title
            rows.push_back({.label = "START A PARTY",
                            .hint = "A room for your friends, where you choose the game.",
                            .activate = start});
        }
        rows.push_back({.label = "PARTY CODE",
                        .hint = "Type the six letters that a party's lobby shows.",
                        .activate = join,
                        .field = field_of(code_, 2 * party_code_length)});
    }

    void enter(const std::string& room) {
        destination_.room = room;

        // A pad leaves its big screen behind, and a big screen cannot be steered from.
        if (destination_.view == LinkView::big_screen && !destination_.spectate) destination_.name.clear();
        if (destination_.view == LinkView::pad || !destination_.spectate) destination_.view = LinkView::board;
        app().replace(*replaced_, game_screen(app(), destination_));
    }

    Destination destination_;
    const Screen* replaced_;
    PendingQuery query_;
    std::optional<Time> waited_until_;  // for the last answer
    std::string code_;
    std::string typed_;
};

}  // namespace

ScreenPtr join_screen(App& app) { return std::make_unique<JoinScreen>(app); }

ScreenPtr rooms_screen(App& app, Destination destination, const Screen* replaced) {
    return std::make_unique<RoomsScreen>(app, std::move(destination), replaced);
}

}  // namespace snake::view
