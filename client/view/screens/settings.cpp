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
        Page shown{.title = "CONTROLS"};
        for (const Control control : all_controls) {
            std::vector<std::string> labels;
            for (const std::string& key : app().settings().bindings.keys(control))
                labels.push_back(app().key_label(key));
            const std::string keys = joined(labels, "  ");
            shown.rows.push_back(
                {.label = label_of(control),
                 .value = listening_ == control ? "press a key…" : keys,
                 .hint = listening_ ? tr("A new key is added. One of these is removed: {keys}", {{"keys", keys}})
                                    : "Choose it to add or remove a key.",
                 .activate = [this, control] {
                     listening_ = listening_ == control ? std::nullopt : std::optional{control};
                 }});
        }
        shown.rows.push_back(
            {.label = "RESET ALL", .activate = [this] { app().set(&ClientSettings::bindings, Bindings{}); }});
        shown.rows.push_back(back_row());
        return shown;
    }

    std::optional<Control> listening_;
};

class SettingsScreen : public MenuScreen {
public:
    explicit SettingsScreen(App& app)
        : MenuScreen{app}, name_{app.player_name()}, search_{app.settings().search_address} {}

private:
    Page page() override {
        const ClientSettings& now = app().settings();
        constexpr std::array volumes{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100};
        constexpr std::array scales{0, 2, 3, 4, 5, 6, 8, 10, 12, largest_scale};
        constexpr std::array frame_rates{30, 60, 75, 120, 144, 165, 240, 360};
        Page shown{
            .title = "SETTINGS",
            .rows = {
                text_row("NAME", "Up to 16 characters, in any script.", name_, max_name_characters,
                         [this](const std::string& name) { app().rename(name); }),
                row_to(app(), "CONTROLS", "Keys and gamepad buttons.",
                       [this] { return std::make_unique<ControlsScreen>(app()); }),
                choice_row("VOLUME", "", tr("{volume}%", {{"volume", now.volume}}), volumes, &ClientSettings::volume),
                flag_row("MUTE", "", &ClientSettings::muted),
                colour_row(app()),
                choice_row("THEME", "Auto is LCD, and night on a big screen.", std::string{name_of(now.theme)},
                           all_themes, &ClientSettings::theme),
                choice_row("GLITCHES", "Off has no flicker and no change of palette.",
                           std::string{name_of(now.glitches)}, all_glitch_strengths, &ClientSettings::glitches),
                choice_row("SCALE", "Pixels to a dot. The camera follows you on a board that does not fit.",
                           now.scale == 0 ? "fit" : std::to_string(now.scale), scales, &ClientSettings::scale),
                flag_row("ON-SCREEN PAD", "Arrows to click or touch.", &ClientSettings::touch_pad),
                flag_row(tr("TWO BUTTONS"),
                         tr("Left and right, or the halves of the screen, turn your snake that way."),
                         &ClientSettings::two_buttons),
                guard_row(app()),
            }};
        const Platform& platform = app().platform();
        if (platform.can_fill_screen) shown.rows.push_back(flag_row("FULL SCREEN", "", &ClientSettings::full_screen));
        if (platform.can_set_frame_rate) {
            shown.rows.push_back(choice_row("FRAME RATE", "Set it to your screen's refresh rate.",
                                            std::to_string(now.frame_rate), frame_rates, &ClientSettings::frame_rate));
        }
        if (platform.can_search()) {
            shown.rows.push_back(text_row(
                "LAN SEARCH", "The address that a search asks: HOST or HOST:PORT.", search_, max_address_characters,
                [this](const std::string& address) { app().set(&ClientSettings::search_address, address); }));
        }
        if (platform.can_host()) add_hosting_rows(shown.rows);
        shown.rows.push_back(back_row());
        return shown;
    }

    void add_hosting_rows(std::vector<Row>& rows) {
        constexpr std::size_t port_digits = 5;
        const auto save_port = [this](const std::string& text) {
            std::uint16_t port = 0;
            const char* last = std::to_address(text.end());
            const auto [end, error] = std::from_chars(text.data(), last, port);
            if (error != std::errc{} || end != last) return app().notify("The port must be a number from 0 to 65535.");
            app().set(&ClientSettings::host_port, int{port});
        };
        rows.push_back(text_row("PARTY PORT", "Where your next party listens, by UDP and TCP. 0 picks a free one.",
                                port_, port_digits, save_port));
        rows.push_back({.label = "PARTY PASSWORD",
                        .hint = "Of the parties that you open, until you quit. Empty lets anyone in.",
                        .field = field_of(app().visit().party_password, max_password_bytes, Field::Kind::exact)});
    }

    // An emptied field keeps the last text that it had.
    static Row text_row(std::string label, std::string hint, std::string& typed, std::size_t limit,
                        std::function<void(const std::string&)> save) {
        const auto change = [&typed, limit, save = std::move(save)](const std::string& text) {
            typed = text;
            if (!text.empty()) save(clean_text(text, limit));
        };
        return {.label = std::move(label), .hint = std::move(hint), .field = Field{typed, limit, change}};
    }

    // The options are in rising order. Numbers stop at the ends, and the file may hold one between two options.
    template <class T, std::size_t Count>
    Row choice_row(const std::string& label, const std::string& hint, const std::string& value,
                   std::array<T, Count> options, T ClientSettings::* setting) {
        const auto adjust = [this, options, setting](int step) {
            const T now = app().settings().*setting;
            if constexpr (std::is_same_v<T, int>) {
                const auto above = std::upper_bound(options.begin(), options.end() - 1, now);
                const auto below = std::lower_bound(options.begin() + 1, options.end(), now) - 1;
                app().set(setting, step > 0 ? *above : *below);
            } else {
                app().set(setting, cycled(options, now, step));
            }
        };
        const auto next = [this, options, setting, adjust] {  // wraps, so that Enter alone reaches every value
            app().settings().*setting == options.back() ? app().set(setting, T{options.front()}) : adjust(1);
        };
        return {.label = label, .value = value, .hint = hint, .activate = next, .adjust = adjust};
    }

    Row flag_row(const std::string& label, const std::string& hint, bool ClientSettings::* setting) {
        return choice_row(label, hint, on_or_off(app().settings().*setting), std::array{false, true}, setting);
    }

    std::string name_;
    std::string search_;
    std::string port_ = std::to_string(app().settings().host_port);
};

}  // namespace

ScreenPtr settings_screen(App& app) { return std::make_unique<SettingsScreen>(app); }

}  // namespace snake::view
