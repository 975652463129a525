// What befalls a player between opening a link and leaving: hiding, restarts, bad lines, and hasty fingers.
#include "client/view/screens/invitation.hpp"
#include "tests/view/gamer.hpp"

namespace snake::view {
namespace {

using namespace std::chrono_literals;

ServerSettings open_field() { return {.room = {.setup = {.width = 300, .height = 300}, .bots = 0}}; }

// A spectator, who sees what the server tells everyone.
class Witness {
public:
    Witness(Venue& venue, const std::string& address)
        : gamer_{venue}, stay_{gamer_.app, {RemoteServer{address}, "", ScreenRole::spectator}} {}

    // A seat with no name if there is none.
    Seat seat(const std::string& name) {
        stay_.update(gamer_.venue.now());
        if (!stay_.entered()) return {};
        const std::vector<Seat>& seats = stay_.frame().world->seats;
        const auto found = std::ranges::find(seats, name, &Seat::name);
        return found == seats.end() ? Seat{} : *found;
    }

    bool sees(const std::string& name, SnakeState state) {
        const Seat seen = seat(name);
        return seen.snake && seen.snake->state == state;
    }

private:
    Gamer gamer_;
    Stay stay_;
};

void run_on(Gamer& gamer, Duration length, const std::function<void()>& each_frame) {
    const Time end = gamer.venue.now() + length;
    gamer.await([&] {
        each_frame();
        return gamer.venue.now() >= end;
    });
}

// A key, and then the text that it types.
void type_letter(Gamer& gamer, const std::string& key, const std::string& text) {
    gamer.app.handle(KeyPress{.name = key, .place = key.size() == 1 ? "Key" + key : ""});
    gamer.app.handle(Typed{text});
    gamer.venue.pass(200ms);
}

}  // namespace

TEST_CASE("a hidden screen stays connected, and its snakes stand still until it is back") {
    Venue venue;
    const std::string address = venue.open_server(open_field());
    Witness witness{venue, address};
    Gamer gamer{venue, "Zoë"};
    gamer.app.open(room_screen(
        gamer.app, {RemoteServer{address}, "", ScreenRole::player, lineup_with({{"Player 2", key_sets[0]}})}));
    const auto both = [&](SnakeState state) { return witness.sees("Zoë", state) && witness.sees("Player 2", state); };
    gamer.await([&] { return both(SnakeState::moving); });

    gamer.app.handle(VisibilityChange{true});
    gamer.await([&] { return both(SnakeState::suspended); });
    run_on(gamer, 6s, [&] { REQUIRE(both(SnakeState::suspended)); });
    gamer.app.handle(VisibilityChange{false});
    gamer.await([&] { return both(SnakeState::moving); });
    CHECK(witness.seat("Zoë").life == 1);

    gamer.app.handle(VisibilityChange{true});
    gamer.await([&] { return !witness.seat("Zoë").snake; });
    CHECK(gamer.log.find("link lost") == std::string::npos);
    gamer.link.change_address();
    gamer.await_log("resumed in room");
    run_on(gamer, 10s, [&] { REQUIRE_FALSE(witness.seat("Zoë").snake); });
    gamer.app.handle(VisibilityChange{false});
    gamer.await([&] { return both(SnakeState::moving); });
}

TEST_CASE("a snake that dies of suspension is not said to have left") {
    Venue venue;
    const std::string address = venue.open_server(open_field());
    Gamer away{venue, "Zoë"};
    Gamer other{venue, "Kaa"};
    for (Gamer* gamer : {&away, &other}) gamer->app.open(room_screen(gamer->app, {RemoteServer{address}}));
    other.await_text("Zoë");
    away.await_text("HUNGER");
    away.app.handle(VisibilityChange{true});
    other.await_text("Zoë was away too long");
}

TEST_CASE("a solo game pauses while it is hidden") {
    Venue venue;
    Gamer gamer{venue};
    gamer.press({"Enter"});
    gamer.await_text("HUNGER");
    gamer.app.handle(VisibilityChange{true});
    gamer.await_log("paused");
    gamer.app.handle(VisibilityChange{false});
    gamer.await_log("playing on");
}

TEST_CASE("a restart brings back every player at the screen, each on their own keys") {
    Venue venue;
    const std::string address = venue.open_server(open_field());
    Witness witness{venue, address};
    Gamer restarted{venue, "Zoë"};
    {
        Gamer crashed{venue, "Zoë"};
        crashed.profile = restarted.profile;
        crashed.app.open(room_screen(crashed.app, {RemoteServer{address}, "", ScreenRole::player,
                                                   lineup_with({{"Kaa", key_sets[1]}, {"Kaa", PadId{7}}})}));
        crashed.await(
            [&] { return witness.sees("Kaa", SnakeState::moving) && witness.sees("Kaa (2)", SnakeState::moving); });
        crashed.link.cut(Way::both, venue.now(), 1h);
        std::filesystem::copy(restarted.profile.seats_folder(), crashed.folder / "left");
        crashed.app.quit();
        crashed.frame();
        std::filesystem::remove_all(restarted.profile.seats_folder());
        std::filesystem::copy(crashed.folder / "left", restarted.profile.seats_folder());
    }
    restarted.app.open(room_screen(restarted.app, {RemoteServer{address}}));
    restarted.await_text("Kaa steers with IJKL");
    const std::map<std::string, std::array<std::string, 4>> controls{
        {"Zoë", {"W", "D", "S", "A"}},
        {"Kaa", {"I", "L", "K", "J"}},
        {"Kaa (2)", {"PadUp", "PadRight", "PadDown", "PadLeft"}}};
    run_on(restarted, 3s, [&] { REQUIRE_FALSE(witness.seat("Kaa (3)").taken); });
    for (const auto& [name, keys] : controls) {
        const std::size_t clockwise = (static_cast<std::size_t>(witness.seat(name).snake->heading) + 1) % keys.size();
        restarted.press({keys[clockwise]}, 7);
        restarted.await([&, who = name] { return witness.seat(who).snake->heading == all_directions[clockwise]; });
        CHECK(witness.seat(name).life == 1);
    }

    restarted.press({"Escape"});
    restarted.choose("LEAVE");
    restarted.app.open(room_screen(restarted.app, {RemoteServer{address}}));
    run_on(restarted, 2s, [&] { witness.seat("Zoë"); });
    CHECK(witness.seat("Zoë").taken);
    CHECK_FALSE(witness.seat("Kaa").taken);
}

TEST_CASE("a dead server is reported within 10 s, with a way out, and the game goes on if it comes back") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer gamer{venue};
    gamer.link.conditions.tcp = true;
    const auto is_told_in_time = [&] {
        const Time stopped_at = venue.now();
        venue.stop_server(address);
        gamer.await_text("cannot be reached");
        return venue.now() - stopped_at < 10s;
    };
    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
    CHECK(is_told_in_time());
    venue.start_server(address);
    gamer.await_text("Room arena");

    CHECK(is_told_in_time());
    venue.pass(3min);
    venue.start_server(address);
    gamer.await_text("The server has restarted");
    gamer.await([&] { return !gamer.sees("cannot be reached"); });

    CHECK(is_told_in_time());
    gamer.choose("LEAVE");
    CHECK(gamer.app.on_title());
}

TEST_CASE("the list of rooms comes over a round trip of 1.5 s, and keeps itself fresh") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer far{venue};
    far.link.conditions.delay = 750ms;
    SUBCASE("by TCP") { far.link.conditions.tcp = true; }
    SUBCASE("by UDP") {}
    far.join(address);
    far.await_text("0/256 players");
    Gamer other{venue};
    other.app.open(room_screen(other.app, {RemoteServer{address}}));
    far.await_text("1/256 players");
    far.choose("tron");
    far.await_text("Room tron");
}

TEST_CASE("a damaged link, and a wrong code, each offer to type the code") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer leader{venue};
    leader.app.open(room_screen(leader.app, {RemoteServer{address}, NewParty{PartyOptions{}}}));
    const std::string link = leader.invite();
    Gamer guest{venue};
    guest.join(link.substr(0, link.size() - 2));
    guest.await_text("looks damaged");
    guest.enter("AAAAAA");
    guest.await_text("No party has the code");
    guest.enter(link.substr(link.size() - party_code_length));
    guest.await_text("READY");
    CHECK(link.ends_with(guest.app.visit().fragment));
}

TEST_CASE("the room is remembered through an ending, the password through the visit, and a kicked seat is not") {
    Venue venue;
    const std::string address = venue.open_server({.password = "sesame"});
    Gamer gamer{venue, "Zoë"};
    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}, "our den"}));
    gamer.await_text("needs a password");
    gamer.enter("sesame");
    gamer.await_text("Room our den");
    venue.server_at(address).dismiss(venue.server_at(address).players().at(0).id,
                                     {.code = NoticeCode::kicked, .host_reason = "Out!"});
    gamer.await_text("Out!");
    CHECK(gamer.app.visit().fragment == "#room=our%20den");
    gamer.choose("BACK");
    CHECK(gamer.app.visit().fragment.empty());

    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}, "our den"}));
    gamer.await_text("Room our den");
    CHECK_FALSE(gamer.sees("expired"));
}

TEST_CASE("TRY AGAIN is offered only where the answer can change") {
    Venue venue;
    const std::string address = venue.open_server();
    for (const auto& [code, offered] : {std::pair{NoticeCode::kicked, true},
                                        {NoticeCode::server_full, true},
                                        {NoticeCode::banned, false},
                                        {NoticeCode::game_too_old, false}}) {
        Gamer gamer{venue};
        gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
        gamer.await_text("Room arena");
        venue.server_at(address).dismiss(venue.server_at(address).players().at(0).id,
                                         {.code = code, .host_reason = "Out!"});
        gamer.await_text("Out!");
        CHECK(gamer.sees("TRY AGAIN") == offered);
    }
}

TEST_CASE("a name that is too long is not cut without a word") {
    Venue venue;
    Gamer gamer{venue, ""};
    gamer.choose("JOIN");
    gamer.app.handle(Typed{"Sixteen letters! "});
    gamer.frame();
    CHECK_FALSE(gamer.sees("At most"));
    gamer.app.handle(Typed{"And more"});
    gamer.frame();
    CHECK(gamer.sees("At most 16 characters fit"));

    Gamer leader{venue};
    Gamer guest{venue};
    guest.join(leader.host() + "&name=Annabella%20the%20Magnificent");
    guest.await_text("was cut to Annabella the Ma.");
}

TEST_CASE("Join lists a server of the LAN unasked, also one that starts later") {
    Venue venue;
    const std::string address = venue.open_server({.name = "The pit"});
    venue.stop_server(address);
    Gamer gamer{venue};
    gamer.app.set(&ClientSettings::search_address, address);
    gamer.choose("JOIN");
    gamer.await_text("none found");
    venue.start_server(address);
    gamer.await_text("The pit");
}

TEST_CASE("the party's link, opened again, changes nothing but what it asks for") {
    Venue venue;
    Gamer leader{venue, "Zoë", phone_surface(), venue.open_server()};
    const std::string link = leader.host();
    CHECK(leader.app.takes_link(parse_address(link)));
    CHECK(leader.app.takes_link(parse_address(link + "&pad")));
    CHECK(leader.app.visit().fragment.ends_with("&pad"));
    leader.reach("START");
    for (const std::string& other : {link + "&screen", link.substr(0, link.find('#')) + "#room=arena"})
        CHECK_FALSE(leader.app.takes_link(parse_address(other)));
}

TEST_CASE("a hidden tab whose place was taken says so, and takes it back with both its players") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer first{venue, "Ann"};
    first.app.open(room_screen(
        first.app, {RemoteServer{address}, NewParty{}, ScreenRole::player, lineup_with({{"Bo", key_sets[0]}})}));
    const std::string link = first.invite();
    first.app.handle(VisibilityChange{true});
    venue.pass(1s);

    Gamer second{venue, "Ann"};
    second.profile = first.profile;
    second.join(link);
    second.await_text("Bo steers with WASD");
    second.reach("START");
    CHECK_FALSE(second.sees("Ann (2)"));

    first.app.handle(VisibilityChange{false});
    first.await_text("went on in another tab");
    first.choose("PLAY HERE");
    first.await_text("Bo steers with WASD");
    first.reach("START");
    second.await_text("went on in another tab");
}

TEST_CASE("a new name shows at once, and keeps its owner muted and in the lead") {
    Venue venue;
    Gamer leader{venue, "Zoë"};
    Gamer guest{venue, "Kaa"};
    guest.join(leader.host());
    for (const char* row : {"PEOPLE", "Zoë", "MUTE FOR ME", "BACK"}) guest.choose(row);
    leader.app.rename("Nag");
    guest.await_text("leader, muted Nag");
    CHECK_FALSE(guest.sees("Zoë"));
}

TEST_CASE("a guest who has long been away is listed, and can be removed") {
    Venue venue;
    Gamer leader{venue, "Zoë"};
    Gamer guest{venue, "Kaa"};
    guest.join(leader.host());
    leader.await_text("Kaa");
    guest.link.cut(Way::both, venue.now(), 100s);
    venue.pass(90s);
    for (const char* row : {"PEOPLE", "Kaa", "REMOVE", "REMOVE NOW"}) leader.choose(row);
    guest.await_text("The leader has removed you");
}

TEST_CASE("the second tap of a double tap does nothing on the next screen, wherever it lands") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer gamer{venue, "Zoë", surface_of({360, 640}, 1, true)};
    const auto tap = [&](Touch::Phase phase, Point at) { gamer.app.handle(Touch{phase, 0, at}); };
    gamer.link.cut(Way::both, venue.now(), 1h);
    gamer.app.open(room_screen(gamer.app, {RemoteServer{address}}));
    gamer.frame();
    const Point cancel = gamer.app.hotspots().at(0).area.centre();
    gamer.choose("CANCEL");
    venue.pass(1s);

    struct Door : Screen {
        void draw(Canvas& canvas) override {
            canvas.add({canvas.area(), [this](Point /*at*/) { open(); }});
        }
        void on_key(const KeyPress& /*key*/) override {}
        std::function<void()> open;
    };
    auto door = std::make_unique<Door>();
    door->open = [&] { gamer.app.open(room_screen(gamer.app, {RemoteServer{address}})); };
    gamer.app.open(std::move(door));
    for (const bool second : {false, true}) {
        run_on(gamer, 200ms, [] {});
        for (const auto phase : {Touch::Phase::down, Touch::Phase::up}) tap(phase, cancel + Point{0, second ? 5 : 0});
    }
    run_on(gamer, 1s, [] {});
    CHECK(gamer.sees("CONNECTING"));
    for (const auto phase : {Touch::Phase::down, Touch::Phase::up}) tap(phase, cancel);
    gamer.frame();
    CHECK_FALSE(gamer.sees("CONNECTING"));
}

TEST_CASE("letters of chat steer nobody") {
    Venue venue;
    const std::string address = venue.open_server(open_field());
    Witness witness{venue, address};
    Gamer gamer{venue, "Zoë"};
    gamer.app.open(room_screen(
        gamer.app, {RemoteServer{address}, "", ScreenRole::player, lineup_with({{"Player 2", key_sets[0]}})}));
    gamer.await([&] { return witness.sees("Player 2", SnakeState::moving); });
    const Direction heading = witness.seat("Player 2").snake.value().heading;
    gamer.press({"Enter"});
    for (const char* key : {"W", "A", "S", "D"}) {
        type_letter(gamer, key, key);
        run_on(gamer, 500ms, [&] { REQUIRE(witness.seat("Player 2").snake.value().heading == heading); });
    }
    gamer.press({"Enter"});
    gamer.await_text("Zoë: WASD");
}

TEST_CASE("a line that is being typed when the match starts or ends presses nothing, and a held key trips no limit") {
    Venue venue;
    const std::string address = venue.open_server();
    Gamer leader{venue, "Zoë"};
    Stay stay{leader.app, {RemoteServer{address}, NewParty{PartyOptions{}}}};
    const auto lead = [&](Duration length) { run_on(leader, length, [&] { stay.update(venue.now()); }); };
    lead(1s);
    Gamer guest{venue, "Kaa"};
    guest.app.open(room_screen(guest.app, {RemoteServer{address}, stay.destination().room}));
    for (int press = 0; press <= 600; ++press) {
        stay.client().choose(PartyOptions{.wins = static_cast<std::uint8_t>(1 + (press % 9))});
        if (press % 2 == 0) lead(one_tick);
    }
    lead(1s);
    guest.await_text("first to 7");

    guest.fill_in("SAY", "");
    type_letter(guest, "H", "h");
    stay.client().command({PartyCommand::Action::start});
    lead(300ms);
    for (const char* key : {"M", "T"}) type_letter(guest, key, key);
    guest.press({"Enter"});
    CHECK_FALSE(guest.app.settings().muted);
    CHECK_FALSE(guest.app.takes_text());

    guest.press({"Enter"});
    type_letter(guest, "G", "g");
    stay.client().command({PartyCommand::Action::lobby});
    lead(2s);
    type_letter(guest, "Space", " ");
    guest.enter("g");
    guest.await_text("press when ready");
    guest.await_text("Kaa: g g");
}

TEST_CASE("zoom enlarges the layout for as long as it fits") {
    const auto unit_at = [](float zoom) {
        Picture picture;
        Surface surface = surface_of({1920, 1080}, zoom);
        surface.zoom = zoom;
        return Canvas{picture, surface}.unit();
    };
    CHECK(unit_at(1.1F) > unit_at(1));
    CHECK(unit_at(1.5F) > unit_at(1.1F));
    CHECK(unit_at(5) <= 3 * 1080 / smallest_side);
}

TEST_CASE("the invitation has the server's public link, and like the address it follows a new code") {
    Venue venue;
    const std::string address = venue.open_server({.public_url = "https://example.org/snake"});
    Gamer leader{venue};
    Stay stay{leader.app, {RemoteServer{address}, NewParty{PartyOptions{}}}};
    leader.app.open(help_screen(leader.app));
    run_on(leader, 1s, [&] { stay.update(venue.now()); });
    const std::string first = stay.party()->code;
    stay.client().command({PartyCommand::Action::new_code});
    run_on(leader, 1s, [&] { stay.update(venue.now()); });
    REQUIRE(stay.party()->code != first);
    CHECK(leader.app.visit().fragment == "#party=" + stay.party()->code);
    CHECK(invitation_to(leader.app, stay).link == "https://example.org/snake/#party=" + stay.party()->code);
}

TEST_CASE("a sentence that is begun on the new screen is not stray") {
    const Time now{};  // as a page's clock begins
    StrayInput stray;
    stray.note_new_screen(now);
    CHECK_FALSE(stray.swallows({"Enter"}, now));
    stray.note_key(true, now);
    stray.note_new_screen(now);
    CHECK(stray.swallows({"Space"}, now));
    stray.note_key(true, now);
    CHECK_FALSE(stray.swallows({"Enter"}, now));
}

}  // namespace snake::view
