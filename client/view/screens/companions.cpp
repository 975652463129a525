// Who plays at this screen, and with what.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

class CompanionsScreen : public MenuScreen {
public:
    explicit CompanionsScreen(RoomScreen& room) : MenuScreen{room.app}, stay_{room.stay} {}

    void on_key(const KeyPress& key) override {
        const std::optional<Controller> controller = controller_of(key);
        const bool first_players = from_pad(key) && key.pad == first_pad_;
        if (claims(key) || !controller || first_players || taken(*controller)) {
            if (from_pad(key) || !controller) MenuScreen::on_key(key);  // a key set only joins here
            return;
        }
        add_companion(app(), companions_, *controller);
    }

private:
    Page page() override {
        Page shown{"PLAYERS HERE",
                   tr("Up to four can share this screen. To join, press a button on another pad, or one of the keys "
                      "{first}, {second}, or {third}. The first player keeps all other controls.",
                      {{"first", label_of(app(), key_sets[0])},
                       {"second", label_of(app(), key_sets[1])},
                       {"third", label_of(app(), key_sets[2])}}),
                   {back_row("DONE")}};
        shown.rows[0].value = trn("{count} player", "{count} players", std::ssize(companions_) + 1);
        const auto spare = std::ranges::find_if(key_sets, [&](const KeySet& keys) { return !taken(keys); });
        if (!full()) {
            shown.rows.push_back({.label = "ADD A PLAYER", .value = label_of(app(), *spare), .activate = [this, spare] {
                                      add_companion(app(), companions_, *spare);
                                  }});
        }
        for (std::size_t index = 0; index < companions_.size(); ++index) {
            Companion& companion = companions_[index];
            const auto rename = [this, index](const std::string& name) {
                if (index < companions_.size()) companions_[index].name = name;
            };
            shown.rows.push_back({.label = tr("PLAYER {player}", {{"player", index + 2}}),
                                  .hint = "Their name. Their wins and scores go by it.",
                                  .field = Field{companion.name, max_name_characters, rename}});
            shown.rows.push_back({.label = tr("REMOVE {player}", {{"player", index + 2}}),
                                  .value = label_of(app(), companion.controller),
                                  .activate = [this, companion] { std::erase(companions_, companion); }});
        }
        return shown;
    }

    [[nodiscard]] bool full() const { return companions_.size() == max_screen_players - 1; }

    [[nodiscard]] bool taken(const Controller& controller) const {
        return std::ranges::count(companions_, controller, &Companion::controller) > 0;
    }

    void back() override {
        auto names = app().settings().companion_names;
        for (std::size_t index = 0; index < companions_.size(); ++index) {
            std::string& name = companions_[index].name;
            name = clean_text(name, max_name_characters);
            if (name.empty()) name = ClientSettings{}.companion_names[index];
            if (std::ranges::count(names, name) == 0) names[index] = name;
        }
        if (names != app().settings().companion_names) app().set(&ClientSettings::companion_names, names);
        app().close(*this);
        stay_.set_companions(companions_);
    }

    Stay& stay_;
    std::vector<Companion> companions_ = stay_.destination().companions;
    std::optional<int> first_pad_ = app().pad_in_hand();
};

}  // namespace

std::string label_of(const App& app, const Controller& controller) {
    const auto* keys = std::get_if<KeySet>(&controller);
    if (keys == nullptr) return "a pad";
    const bool number_pad = keys->front().starts_with("Num");
    std::string label;
    for (const Direction way : {Direction::up, Direction::left, Direction::down, Direction::right}) {
        const std::string key{(*keys)[static_cast<std::size_t>(way)]};
        label += number_pad ? key.substr(3) : app.key_label(key);
    }
    return number_pad ? tr("Num {digits}", {{"digits", label}}) : label;
}

std::vector<Companion> keyboard_companions(const App& app, std::size_t count) {
    std::vector<Companion> companions;
    companions.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        companions.push_back({app.settings().companion_names.at(index), key_sets.at(index)});
    return companions;
}

void add_companion(App& app, std::vector<Companion>& companions, const Controller& controller) {
    if (companions.size() == max_screen_players - 1) return app.notify("At most four can play at one screen.");
    const auto& names = app.settings().companion_names;
    const auto unused = std::ranges::find_if(
        names, [&](const std::string& name) { return std::ranges::count(companions, name, &Companion::name) == 0; });
    companions.push_back({unused == names.end() ? "" : *unused, controller});
    app.play(Sound::eat);
}

Row companions_row(RoomScreen& room) {
    Row row = row_to(room.app, "PLAYERS HERE", "Up to four can share this screen, with keys or pads.",
                     [&room] { return std::make_unique<CompanionsScreen>(room); });
    row.value = std::to_string(room.stay.destination().companions.size() + 1);
    return row;
}

}  // namespace snake::view
