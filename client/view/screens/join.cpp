// Finding a server, and choosing a room on it.
#include <fmt/core.h>

#include "client/view/screens/screens.hpp"
#include "client/view/stay/server_poll.hpp"

namespace snake::view {
namespace {

std::string server_line(const ServerListEntry& server) {
    const ServerInfo& info = server.info;
    if (info.protocol < protocol_version) return tr("older than your game");
    return joined({info.needs_password ? tr("needs a|password") : "",
                   tr("{players}/{most} players", {{"players", info.players}, {"most", info.max_players}}),
                   trn("{count} room", "{count} rooms", std::ssize(info.rooms)),
                   tr("{ping} ms", {{"ping", std::chrono::ceil<std::chrono::milliseconds>(server.ping).count()}})});
}

class JoinScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void update(Time now, Duration /*elapsed*/) override {
        const bool shown = app().on_top(*this);
        if (!std::exchange(shown_, shown) && shown) ask_anew();
        if (!shown) return;
        search_.update(app(), now);
        for (ServerPoll& server : recent_) server.update(app(), now);
    }

private:
    void ask_anew() {
        constexpr std::size_t most_recent = 8;
        search_ = ServerPoll{app().settings().search_address, ServerQuery::Kind::search};
        recent_.clear();
        for (const KnownServer& server : app().profile().history().servers) {
            if (recent_.size() < most_recent) recent_.emplace_back(server.address);
        }
    }

    Page page() override {
        Page shown{.title = tr("JOIN")};
        shown.rows.push_back({.label = tr("ADDRESS"),
                              .hint = tr("Type HOST or HOST:PORT, or paste a link with Ctrl+V, and press Enter."),
                              .activate = [this] { join(typed_); },
                              .field = field_of(typed_, max_address_characters)});
        shown.rows.push_back({.label = tr("SEARCH THE LAN"),
                              .value = search_state(),
                              .hint = !search_.problem
                                          ? tr("Asks {address} every few seconds.", {{"address", search_.address}})
                                          : tr(*search_.problem),
                              .activate = [this] { ask_anew(); }});
        for (const ServerListEntry& server : search_.found)
            shown.rows.push_back(server_row(N_("Found at {address}."), to_string(server.address), server.info.name,
                                            server_line(server)));
        for (const ServerPoll& server : recent_) {
            const auto is_it = [&](const ServerListEntry& one) { return to_string(one.address) == server.address; };
            if (std::ranges::any_of(search_.found, is_it)) continue;
            const bool up = !server.found.empty();
            const std::string silence = server.done() ? tr("no answer") : tr("asking…");
            shown.rows.push_back(server_row(N_("Joined before, at {address}."), server.address,
                                            up ? server.found[0].info.name : server.address,
                                            up ? server_line(server.found[0]) : silence));
        }
        shown.rows.push_back(row_to(app(), tr("YOUR NAME"), tr("What the others see. Choose it to change it."),
                                    [this] { return settings_screen(app()); }));
        shown.rows.back().value = app().player_name();
        shown.rows.push_back(back_row());
        return shown;
    }

    [[nodiscard]] std::string search_state() const {
        if (!search_.done()) return tr("searching…");
        return search_.found.empty() ? tr("servers|none found")
                                     : trn("{count} found", "{count} found", std::ssize(search_.found));
    }

    Row server_row(std::string_view hint, const std::string& address, std::string name, std::string summary) {
        return {.name = std::move(name),
                .value = std::move(summary),
                .hint = tr(hint, {{"address", address}}),
                .activate = [this, address] { join(address); }};
    }

    void join(const std::string& address) {
        try {
            const ServerAddress link = parse_address(address);
            constexpr std::array schemes{"", "udp://", "ws://"};  // in the order of Via
            const Destination to{
                RemoteServer{schemes[static_cast<std::size_t>(link.via)] + canonical_address(address)}};
            if (!link.name.empty()) app().visit().name = link.name;
            app().open(leads_somewhere(link) ? link_screen(app(), to, link) : rooms_screen(app(), to));
        } catch (const std::invalid_argument& error) {
            app().notify(sentence_of(error));
        }
    }

    std::string typed_;
    std::vector<ServerPoll> recent_;
    ServerPoll search_{""};
    bool shown_ = false;
};

class RoomsScreen : public MenuScreen {
public:
    RoomsScreen(App& app, Destination destination, const Screen* replaced)
        : MenuScreen{app},
          destination_{std::move(destination)},
          replaced_{replaced != nullptr ? replaced : this},
          query_{destination_.server.address()} {}

    void update(Time now, Duration /*elapsed*/) override {
        if (app().on_top(*this)) query_.update(app(), now);
    }

private:
    Page page() override {
        if (query_.found.empty()) {
            return {tr("ROOMS"),
                    query_.problem ? tr("{problem} Still trying…", {{"problem", tr(*query_.problem)}})
                                   : tr("Asking {address}…", {{"address", query_.address}}),
                    {back_row(tr("CANCEL"))}};
        }
        const ServerListEntry& server = query_.found.front();
        Page shown{tr("ROOMS"), tr("{name} at {address}\n{figures}", {{"name", isolate(server.info.name)},
                                                                      {"address", query_.address},
                                                                      {"figures", server_line(server)}})};
        std::vector<ListedRoom> rooms = server.info.rooms;
        std::ranges::sort(rooms, {}, [](const ListedRoom& room) { return std::pair{-room.people, room.name}; });
        for (const ListedRoom& room : rooms) {
            const Mode mode = room.mode;
            const std::string mode_name = tr_name("mode", mode);
            const bool alone = traits_of(mode).solo();
            const std::string people =
                alone ? fmt::format("{:>3}", room.people) : fmt::format("{:>3}/{:<2}", room.people, room.seats);
            shown.rows.push_back({.name = room.name,
                                  // Translators: {people} is a count such as 3/8. {mode} may be empty.
                                  .value = tr("{mode} {people} playing",
                                              {{"mode", room.name == mode_name ? "" : mode_name}, {"people", people}}),
                                  .hint = alone ? tr("Everyone has today's board to themselves.")
                                                : tr("When a room is full, another copy opens."),
                                  .activate = [this, name = room.name] { enter(name); }});
        }
        add_party_rows(shown.rows);
        shown.rows.push_back({.label = tr("OTHER ROOM"),
                              .hint = tr("Type the name of a room that is not listed."),
                              .activate = [this] { enter(typed_); },
                              .field = field_of(typed_, max_room_characters)});
        shown.rows.push_back({.label = tr("JOIN TO"),
                              .value = watches_ ? tr("join to|watch") : tr("join to|play"),
                              .adjust = [this](int /*step*/) { watches_ = !watches_; }});
        shown.rows.push_back(back_row());
        return shown;
    }

    void add_party_rows(std::vector<Row>& rows) {
        const auto start = [this] { enter(NewParty{first_party_options(app())}); };
        const auto join = [this] {
            if (!code_.empty()) enter(std::string{party_prefix} + code_);
        };
        if (!app().platform().home) {  // a page has it on the title
            rows.push_back({.label = tr("START A PARTY"),
                            .hint = tr("A room for your friends, where you choose the game."),
                            .activate = start});
        }
        rows.push_back({.label = tr("PARTY CODE"),
                        .hint = tr("Type the six letters that a party's lobby shows."),
                        .activate = join,
                        .field = field_of(code_, 2 * party_code_length)});
    }

    // A pad becomes a board, since its big screen stays behind. A big screen stays one only if it joins to watch.
    void enter(decltype(Destination::room) room) {
        destination_.room = std::move(room);
        destination_.role = watches_ ? std::max(destination_.role, ScreenRole::spectator) : ScreenRole::player;
        app().replace(*replaced_, room_screen(app(), destination_));
    }

    Destination destination_;
    const Screen* replaced_;
    ServerPoll query_;
    bool watches_ = watches(destination_.role);
    std::string code_;
    std::string typed_;
};

}  // namespace

ScreenPtr join_screen(App& app) { return std::make_unique<JoinScreen>(app); }

ScreenPtr rooms_screen(App& app, Destination destination, const Screen* replaced) {
    return std::make_unique<RoomsScreen>(app, std::move(destination), replaced);
}

}  // namespace snake::view
