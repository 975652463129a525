// The game as the page's scripts see it. page/game.d.ts describes both directions.
#include <emscripten/bind.h>

#include <map>

#include "client/view/screens/screens.hpp"
#include "client/view/ui/gamepad.hpp"
#include "client/web/keys.hpp"
#include "client/web/painter.hpp"
#include "client/web/services.hpp"
#include "shared/net/link.hpp"

namespace snake::web {
namespace {

using emscripten::val;

val target_of(const view::Hotspot& spot) {
    val target = val::object();
    target.set("label", spot.label);
    target.set("x", spot.area.x);
    target.set("y", spot.area.y);
    target.set("width", spot.area.width);
    target.set("height", spot.area.height);
    return target;
}

class Game {
public:
    Game(val host, const std::string& folder)
        : host_{std::move(host)},
          painter_{host_["layers"]},
          services_{host_, folder + "/scores.txt"},
          profile_{{folder, folder}} {
        const bool first_visit = !std::filesystem::exists(folder + "/client.toml");
        if (first_visit && host_["prefersReducedMotion"].as<bool>()) {
            profile_.change_settings([](ClientSettings& settings) { settings.glitches = GlitchStrength::off; });
        }
    }

    // Begins anew where the query and the fragment of a link lead, unless the player is there. `kept` is a KeptVisit.
    void open(const std::string& link_ending, const val& kept) {
        ServerAddress link;
        std::optional<Sentence> problem;
        try {
            read_fragment(with_plain_hash(link_ending), link);
        } catch (const std::invalid_argument& error) {
            problem = sentence_of(error);
        }
        if (app_ && !problem && app_->takes_link(link)) return;

        // The name leaves the address, so it must be kept by the profile or else by the tab.
        if (profile_.settings().name.empty() && !link.name.empty())
            profile_.change_settings([&](ClientSettings& settings) { settings.name = link.name; });
        view::Platform platform = services_.platform();
        platform.key_label = [this](const std::string& place) { return keyboard_.label_at(place); };
        view::App& app = app_.emplace(profile_, std::move(platform));
        app.open(view::title_screen(app));
        mirrored_screen_.reset();
        const std::string to_replay =
            link.race ? fragment_for_race(link.replay) : fragment_for_replay(link.replay, link.follow);
        app.visit() = {link.replay.empty() ? fragment_for(link.room, link.view) : to_replay,
                       kept["spectate"].as<bool>(),
                       {{server(), kept["password"].as<std::string>()}},
                       link.name.empty() ? kept["name"].as<std::string>() : link.name};
        if (problem) app.notify("This link cannot be used. {problem}", {{"problem", view::tr(*problem)}});
        if (!view::leads_somewhere(link)) return;
        const view::Destination to{
            .server = *view::home_server(app),
            .role = app.visit().spectate ? view::ScreenRole::spectator : view::ScreenRole::player};
        const auto go = [&app, to, link] { return view::link_screen(app, to, link); };
        const bool needs_name = link.replay.empty() && !link.daily && link.view != LinkView::big_screen;
        app.open(needs_name ? view::after_naming(app, go) : go());
    }

    val kept_visit() {
        val kept = val::object();
        kept.set("name", app_->visit().name);
        kept.set("password", app_->visit().passwords[server()]);
        kept.set("spectate", app_->visit().spectate);
        return kept;
    }

    std::string fragment() { return app_->visit().fragment; }
    [[nodiscard]] bool on_title() const { return app_->on_title(); }
    [[nodiscard]] bool takes_text() const { return app_->takes_text(); }
    [[nodiscard]] bool takes_tab() const { return app_->takes_tab(); }
    [[nodiscard]] bool wants_sound() const { return !profile_.settings().muted && profile_.settings().volume > 0; }
    void notify(const std::string& text) { app_->notify(text.c_str()); }

    void set_hidden(bool hidden) {
        app_->handle(view::VisibilityChange{hidden});
        update_unseen();  // tells the server now, since a phone may stop the page at any moment
    }

    void frame(int width, int height, float density, bool touch, float zoom) {
        const auto text_width = [this](std::string_view text) { return painter_.text_width(text); };
        view::Canvas canvas{picture_, {{width, height}, text_width, density, touch, zoom}};
        for (const view::Sound sound : app_->frame(advance(), canvas)) play(sound);
        if (picture_ == shown_) return;
        painter_.show(picture_, shown_);
        std::swap(picture_, shown_);
    }

    void update_unseen() { app_->update_unseen(advance()); }

    // For when the layers have been wiped.
    void repaint() { shown_ = {}; }

    // False for a key that the game does not know.
    bool key(const std::string& key, const std::string& code, bool repeat) {
        const view::KeyPress press = keyboard_.press(key, code, repeat);
        if (!press.name.empty()) app_->handle(press);
        return !press.name.empty();
    }

    void pad(int number, std::uint32_t buttons, float stick_x, float stick_y) {
        for (const std::size_t button : pads_[number].presses({buttons, stick_x, stick_y})) {
            app_->handle(view::KeyPress{.name = std::string{pad_buttons[button]}, .pad = number});
        }
    }

    void type(const std::string& text) { app_->handle(view::Typed{text}); }
    void wheel(bool up) { app_->handle(view::KeyPress{up ? "WheelUp" : "WheelDown"}); }
    void hover(int x, int y, bool held) { app_->handle(view::PointerMove{{x, y}, held}); }
    void click(int x, int y) { app_->handle(view::Click{{x, y}}); }
    void focus(bool focused) { app_->handle(view::FocusChange{focused}); }
    void text_entered(const std::string& text) { services_.text_entered(text); }
    void file_chosen(const std::string& file) { services_.file_chosen(file); }

    void touch(std::uint8_t phase, int finger, int x, int y) {
        app_->handle(view::Touch{view::Touch::Phase{phase}, finger, {x, y}});
    }

    [[nodiscard]] bool full_screen() const { return profile_.settings().full_screen; }
    void set_full_screen(bool on) {
        if (on != full_screen()) app_->set(&ClientSettings::full_screen, on);
    }

    [[nodiscard]] std::string transcript() const { return shown_.transcript; }

    [[nodiscard]] val targets() const {
        val targets = val::array();
        for (const view::Hotspot& spot : app_->hotspots()) targets.call<void>("push", target_of(spot));
        return targets;
    }

    // A Menu, or null if it is as it was at the last call.
    val changed_menu() {
        const auto same = [](const view::Hotspot& one, const view::Hotspot& other) {
            return one.area == other.area && one.spoken == other.spoken;
        };
        const bool is_new = std::exchange(mirrored_screen_, app_->screen_number()) != app_->screen_number();
        if (!is_new && std::ranges::equal(app_->controls(), mirrored_, same)) return val::null();
        mirrored_ = app_->controls();
        val controls = val::array();
        for (const view::Hotspot& spot : mirrored_) {
            const view::Spoken spoken = spot.spoken.value_or(view::Spoken{});
            val control = target_of(spot);
            control.set("name", spoken.name);
            control.set("hint", spoken.hint);
            control.set("isRow", spoken.kind != view::Spoken::Kind::button);
            control.set("chosen", spoken.kind == view::Spoken::Kind::chosen_row);
            controls.call<void>("push", control);
        }
        const auto [title, text] = app_->top().introduction();
        val menu = val::object();
        menu.set("isNew", is_new);
        menu.set("title", title);
        menu.set("text", text);
        menu.set("controls", controls);
        return menu;
    }

    void choose_control(std::size_t index) {
        if (index < app_->controls().size() && app_->controls()[index].hover) app_->controls()[index].hover();
    }

    void press_control(std::size_t index) {
        if (index >= app_->controls().size()) return;        // its screen has closed since the last frame
        const view::Hotspot spot = app_->controls()[index];  // a copy, as it may close now
        spot.click(spot.area.centre());
    }

private:
    [[nodiscard]] std::string server() const { return view::canonical_address(*app_->platform().home); }

    // A hidden tab runs too seldom for a solo game's client to keep its seat. So while the server is in the page, the
    // clock skips long gaps.
    Time advance() {
        constexpr Duration longest_solo_gap = std::chrono::milliseconds{200};
        const Time wall = std::chrono::steady_clock::now();
        const Duration gap = wall - std::exchange(advanced_at_, wall);
        now_ += services_.runs_server() ? std::min(gap, longest_solo_gap) : gap;
        services_.advance(now_);
        return now_;
    }

    void play(view::Sound sound) {
        const val speaker = host_["speaker"];
        if (!wants_sound() || !speaker["awake"].as<bool>()) return;
        const int variant = static_cast<int>(random_number() % view::sound_variants);
        const int id = (static_cast<int>(sound) * view::sound_variants) + variant;
        if (!speaker.call<bool>("has", id)) {
            const std::vector<std::int16_t> samples = view::synthesise(sound, variant);
            speaker.call<void>("load", id, emscripten::typed_memory_view(samples.size(), samples.data()),
                               view::sample_rate);
        }
        speaker.call<void>("play", id, profile_.settings().volume);
    }

    val host_;
    Painter painter_;
    PageServices services_;
    Profile profile_;
    Keyboard keyboard_;
    std::map<int, view::Gamepad> pads_;
    std::optional<view::App> app_;
    view::Picture picture_;
    view::Picture shown_;
    std::vector<view::Hotspot> mirrored_;
    std::optional<int> mirrored_screen_;
    Time now_;
    Time advanced_at_ = std::chrono::steady_clock::now();
};

EMSCRIPTEN_BINDINGS(game) {
    emscripten::constant("smallestSide", view::smallest_side);
    emscripten::class_<Game>("Game")
        .constructor<val, const std::string&>()
        .function("open", &Game::open)
        .function("keptVisit", &Game::kept_visit)
        .function("fragment", &Game::fragment)
        .function("onTitle", &Game::on_title)
        .function("takesText", &Game::takes_text)
        .function("takesTab", &Game::takes_tab)
        .function("wantsSound", &Game::wants_sound)
        .function("notify", &Game::notify)
        .function("setHidden", &Game::set_hidden)
        .function("frame", &Game::frame)
        .function("updateUnseen", &Game::update_unseen)
        .function("repaint", &Game::repaint)
        .function("key", &Game::key)
        .function("pad", &Game::pad)
        .function("type", &Game::type)
        .function("wheel", &Game::wheel)
        .function("hover", &Game::hover)
        .function("click", &Game::click)
        .function("touch", &Game::touch)
        .function("focus", &Game::focus)
        .function("textEntered", &Game::text_entered)
        .function("fileChosen", &Game::file_chosen)
        .function("transcript", &Game::transcript)
        .function("targets", &Game::targets)
        .function("changedMenu", &Game::changed_menu)
        .function("chooseControl", &Game::choose_control)
        .function("pressControl", &Game::press_control)
        .property("fullScreen", &Game::full_screen, &Game::set_full_screen);
}

}  // namespace
}  // namespace snake::web
