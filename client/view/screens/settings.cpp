// The settings, and the keys.
#include <charconv>

#include "client/profile/key_names.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class ControlsScreen : public MenuScreen {
public:
    using MenuScreen::MenuScreen;

    void on_key(const KeyPress& key) override {
        if (!listening_) return MenuScreen::on_key(key);
        if (key.repeat || !is_key_name(key.name)) return;
        const Control control = *std::exchange(listening_, std::nullopt);
        if (key.name == "Escape" && control != Control::menu) return;
        Bindings bindings = app().settings().bindings;
        bool was_bound = false;
        for (const std::string& name : key.names()) {
            was_bound = was_bound || bindings.control_of(name) == control;
            bindings.unbind(name);
        }
        // Steering goes by place. A shortcut goes by its letter, unless the key has none that the file can name.
        const bool by_place = !key.place.empty() && (direction_of(control) || app().key_label(key.place) != key.name);
        if (!was_bound) bindings.bind(by_place ? key.place : key.name, control);
        app().set(&ClientSettings::bindings, bindings);
    }

    [[nodiscard]] bool claims(const KeyPress& /*key*/) const override { return listening_.has_value(); }

private:
    Page page() override {
        Page shown{.title = tr("CONTROLS")};
        for (const Control control : all_controls) {
            std::vector<std::string> labels;
            for (const std::string& key : app().settings().bindings.keys(control))
                labels.push_back(app().key_label(key));
            const std::string keys = joined(labels, "  ");
            shown.rows.push_back(
                {.label = label_of(control),
                 .value = listening_ == control ? tr("press a key…") : keys,
                 .hint = listening_ ? tr("A new key is added. One of these is removed: {keys}", {{"keys", keys}})
                                    : tr("Choose it to add or remove a key."),
                 .activate = [this, control] {
                     listening_ = listening_ == control ? std::nullopt : std::optional{control};
                 }});
        }
        shown.rows.push_back(
            {.label = tr("RESET ALL"), .activate = [this] { app().set(&ClientSettings::bindings, Bindings{}); }});
        shown.rows.push_back(back_row());
        return shown;
    }

    std::optional<Control> listening_;
};

struct Language {
    std::string_view tag;
    std::string_view own_name;
};

// Each is listed by its own name, for a player who cannot read the rest of the screen.
ScreenPtr languages_screen(App& app) {
    return menu_screen(app, [&app](MenuScreen& menu) {
        Page shown{tr("LANGUAGE")};
        const std::string automatic = tr("As on this device");
        for (const Language& one : {
                 Language{"auto", automatic},
                 Language{"en", "English"},
#include "languages.inc"
             }) {
            const auto choose = [&menu, tag = std::string{one.tag}] {
                menu.app().set(&ClientSettings::language, tag);
                menu.back();
            };
            shown.rows.push_back({.name = std::string{one.own_name},
                                  .value = one.tag == app.settings().language ? "✔" : "",
                                  .hint = tr("The translations are by a model, and may have mistakes."),
                                  .activate = choose});
        }
        shown.rows.push_back(menu.back_row());
        return shown;
    });
}

// It saves as the player types. If the field is emptied, the setting keeps its last text.
Row text_row(std::string label, std::string hint, std::string& typed, std::size_t limit,
             std::function<void(const std::string&)> save) {
    const auto change = [&typed, limit, save = std::move(save)](const std::string& text) {
        typed = text;
        if (!text.empty()) save(clean_text(text, limit));
    };
    return {.label = std::move(label), .hint = std::move(hint), .field = Field{typed, limit, change}};
}

// The options are in rising order, and the file may hold a number between two of them. Left and right stop at the
// ends. Enter wraps, so that it alone reaches every value.
Row number_row(App& app, const std::string& label, const std::string& hint, const std::string& value,
               int ClientSettings::* setting, const std::vector<int>& options) {
    const auto adjust = [&app, setting, options](int step) {
        const int now = app.settings().*setting;
        const auto above = std::upper_bound(options.begin(), options.end() - 1, now);
        const auto below = std::lower_bound(options.begin() + 1, options.end(), now) - 1;
        app.set(setting, step > 0 ? *above : *below);
    };
    const auto next = [&app, setting, options, adjust] {
        app.settings().*setting == options.back() ? app.set(setting, options.front()) : adjust(1);
    };
    return {.label = label, .value = value, .hint = hint, .activate = next, .adjust = adjust};
}

Row flag_row(App& app, const std::string& label, const std::string& hint, bool ClientSettings::* setting) {
    return setting_row(app, label, hint, on_or_off(app.settings().*setting), setting, std::array{false, true});
}

void add_hosting_rows(std::vector<Row>& rows, App& app, std::string& typed_port) {
    constexpr std::size_t port_digits = 5;
    const auto save_port = [&app](const std::string& text) {
        std::uint16_t port = 0;
        const char* last = std::to_address(text.end());
        const auto [end, error] = std::from_chars(text.data(), last, port);
        if (error != std::errc{} || end != last) return app.notify("The port must be a number from 0 to 65535.");
        app.set(&ClientSettings::host_port, int{port});
    };
    rows.push_back(text_row(tr("PARTY PORT"), tr("Where your next party listens, by UDP and TCP. 0 picks a free one."),
                            typed_port, port_digits, save_port));
    rows.push_back({.label = tr("PARTY PASSWORD"),
                    .hint = tr("Of the parties that you open, until you quit. Empty lets anyone in."),
                    .field = field_of(app.visit().party_password, max_password_bytes, Field::Kind::exact)});
}

}  // namespace

ScreenPtr settings_screen(App& app) {
    return menu_screen(app, [&app, name = app.player_name(), search = app.settings().search_address,
                             port = std::to_string(app.settings().host_port)](MenuScreen& menu) mutable {
        const ClientSettings& now = app.settings();
        Row language = row_to(app, tr("LANGUAGE"), "", [&app] { return languages_screen(app); });
        // Translators: Not "English", but the name of your language in that language.
        language.value = tr("own name|English");
        std::vector<Row> rows{
            text_row(tr("NAME"), tr("Up to 16 characters, in any script."), name, max_name_characters,
                     [&app](const std::string& text) { app.rename(text); }),
            row_to(app, tr("CONTROLS"), tr("Keys and gamepad buttons."),
                   [&app] { return std::make_unique<ControlsScreen>(app); }),
            number_row(app, tr("VOLUME"), "", tr("{volume}%", {{"volume", now.volume}}), &ClientSettings::volume,
                       {0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100}),
            flag_row(app, tr("sound is off|MUTE"), "", &ClientSettings::muted),
            language,
            colour_row(app),
            setting_row(app, tr("THEME"), tr("Auto is LCD, and night on a big screen."), tr_name("theme", now.theme),
                        &ClientSettings::theme, all_themes),
            setting_row(app, tr("GLITCHES"), tr("Off has no flicker and no change of palette."),
                        tr_name("glitches", now.glitches), &ClientSettings::glitches, all_glitch_strengths),
            number_row(app, tr("SCALE"), tr("Pixels to a dot. The camera follows you on a board that does not fit."),
                       now.scale == 0 ? tr("scale|fit") : std::to_string(now.scale), &ClientSettings::scale,
                       {0, 2, 3, 4, 5, 6, 8, 10, 12, largest_scale}),
            flag_row(app, tr("ON-SCREEN PAD"), tr("Arrows to click or touch."), &ClientSettings::touch_pad),
            flag_row(app, tr("TWO BUTTONS"),
                     tr("Left and right, or the halves of the screen, turn your snake that way."),
                     &ClientSettings::two_buttons),
            guard_row(app),
        };
        const Platform& platform = app.platform();
        if (platform.can_fill_screen)
            rows.push_back(flag_row(app, tr("FULL SCREEN"), "", &ClientSettings::full_screen));
        if (platform.can_set_frame_rate) {
            rows.push_back(number_row(app, tr("FRAME RATE"), tr("Set it to your screen's refresh rate."),
                                      std::to_string(now.frame_rate), &ClientSettings::frame_rate,
                                      {30, 60, 75, 120, 144, 165, 240, 360}));
        }
        if (platform.can_search()) {
            const auto save = [&app](const std::string& text) { app.set(&ClientSettings::search_address, text); };
            rows.push_back(text_row(tr("LAN SEARCH"), tr("The address that a search asks: HOST or HOST:PORT."), search,
                                    max_address_characters, save));
        }
        if (platform.can_host()) add_hosting_rows(rows, app, port);
        rows.push_back(menu.back_row());
        return Page{.title = tr("SETTINGS"), .rows = std::move(rows)};
    });
}

}  // namespace snake::view
