#include "tests/view/gamer.hpp"

#include "client/profile/key_names.hpp"

namespace snake::view {
namespace {

std::string letters_of(std::string_view text) {
    constexpr std::array<std::string_view, 5> unseen{" ", "\n", "\u200E", isolate_begin, isolate_end};
    std::string letters;
    for (const std::string_view character : split_characters(text)) {
        if (std::ranges::count(unseen, character) == 0) letters += character;
    }
    return letters;
}

}  // namespace

Gamer::Gamer(Venue& at, const std::string& name, Surface shown_on, const std::string& home)
    : venue{at}, surface{std::move(shown_on)}, app{profile, platform(home)} {
    profile.change_settings([&](ClientSettings& settings) {
        settings.name = name;
        settings.host_ip = loopback_ip;
        settings.host_port = 0;
    });
    app.open(title_screen(app));
    frame();
    venue.gamers.push_back(this);
}

Gamer::~Gamer() { std::erase(venue.gamers, this); }

Platform Gamer::platform(const std::string& home) {
    Platform desktop = venue.platform(profile.games_folder(), link);
    desktop.start_server = [this, start = desktop.start_server](const LocalGame& game) {
        GameServer server = start(game);
        auto* hosted = std::get_if<HostedServer>(&server);
        SoloServer& inner = hosted != nullptr ? hosted->inner : std::get<SoloServer>(server);
        inner.failure = [this, real = inner.failure] { return server_failure ? server_failure : real(); };
        if (hosted == nullptr) return server;
        hosted->status = [this, real = hosted->status] {  // whether or not this checkout has built the page
            return HostStatus{real().addresses, has_page, false, has_page ? "" : "No page is built."};
        };
        return server;
    };
    desktop.query_servers = [query = desktop.query_servers](const std::string& address, ServerQuery::Kind kind) {
        const bool broadcast = address == ClientSettings{}.search_address;  // which no test may send
        return broadcast ? ready_future(std::vector<ServerListEntry>{}) : query(address, kind);
    };
    desktop.key_label = [](const std::string& place) { return place.substr(3); };
    desktop.copy_text = [this](const std::string& text) { clipboard = text; };
    desktop.log = [this](const std::string& line) { log += line + "\n"; };
    desktop.page_link = [this](const std::string& address) {
        return known_link.value_or("http://" + canonical_address(address) + "/");
    };
    desktop.takes_link = [this] { return known_link.has_value(); };
    desktop.set_link = [this](const std::string& typed) {
        if (typed != "localhost") known_link = "http://" + typed + "/";
        return typed != "localhost";
    };
    desktop.catalogue = [this, real = desktop.catalogue](const std::string& wish) {
        return catalogue ? catalogue : real(wish);
    };
    if (!home.empty()) desktop.home = home;
    return desktop;
}

void Gamer::frame(Time now) {
    Canvas canvas{picture, surface};
    app.frame(now, canvas);
    cut_text = canvas.cut_text();
}

void Gamer::press(std::initializer_list<std::string> keys, int pad) {
    for (const std::string& key : keys) {
        app.handle(KeyPress{.name = key, .place = is_character_key(key) ? place_name(key[0]) : "", .pad = pad});
        frame();
    }
}

void Gamer::enter(const std::string& text) {
    app.handle(Typed{text});
    press({"Enter"});
}

Hotspot Gamer::reach(const std::string& label) {
    const auto find = [&] { return std::ranges::find(app.hotspots(), label, &Hotspot::label); };
    await([&] {
        const bool scrolls = std::ranges::count(app.hotspots(), "scroll bar", &Hotspot::label) > 0;
        if (find() == app.hotspots().end() && scrolls) press({"WheelDown"});
        return find() != app.hotspots().end();
    });
    return *find();
}

void Gamer::choose(const std::string& label) {
    INFO("choosing " << label);
    const Rect area = reach(label).area;
    const Point at{area.x + 2, area.centre().y};
    if (surface.touch) {
        app.handle(Touch{Touch::Phase::down, 0, at});
        app.handle(Touch{Touch::Phase::up, 0, at});
    } else {
        app.handle(Click{at});
    }
    frame();
}

void Gamer::fill_in(const std::string& label, const std::string& text) {
    INFO("filling in " << label);
    app.handle(PointerMove{reach(label).area.centre()});
    enter(text);
}

bool Gamer::sees(const std::string& words) const {
    return letters_of(picture.transcript).find(letters_of(words)) != std::string::npos;
}

void Gamer::await(const std::function<bool()>& condition) {
    const Time deadline = venue.now() + venue.patience();
    for (frame(); !condition(); venue.step(this)) {
        if (venue.now() > deadline) FAIL("still showing " << picture.transcript << "after " << log);
    }
}

void Gamer::await_text(const std::string& words) {
    INFO("awaiting " << words);
    await([&] { return sees(words); });
}

void Gamer::await_log(const std::string& words) {
    await([&] { return log.find(words) != std::string::npos; });
    log.clear();
}

void Gamer::check_layout() const {
    INFO(picture.transcript);
    const Point size = picture.size;
    std::vector<Rect> lines;
    for (const Mark& mark : picture.marks) {
        const Rect box = mark.area;
        REQUIRE((box.x >= 0 && box.y >= 0 && box.right() <= size.x && box.bottom() <= size.y));
        if (mark.text.empty()) continue;
        CHECK_MESSAGE(std::ranges::none_of(lines, [&](const Rect& other) { return other.overlaps(box); }), mark.text);
        lines.push_back(box);
    }
    for (const Hotspot& spot : app.hotspots()) {
        if (!spot.label.empty()) CHECK_MESSAGE(spot.area.height >= 44 * 3, spot.label);
    }
}

std::string Gamer::host() {
    choose("PLAY WITH FRIENDS");
    return invite();
}

std::string Gamer::invite() {
    choose("INVITE");
    choose(has_page ? "COPY LINK" : "COPY ADDRESS");
    press({"Escape"});
    return clipboard;
}

void Gamer::join(const std::string& address) {
    choose("JOIN");
    fill_in("ADDRESS", address);
}

}  // namespace snake::view
