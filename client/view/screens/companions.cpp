// Who plays at this screen, and with what.
#include "client/view/screens/room.hpp"

namespace snake::view {
namespace {

class CompanionsScreen : public MenuScreen {
public:
    explicit CompanionsScreen(RoomScreen& room) : MenuScreen{room.app}, client_{room.stay.client()} {}

    void on_key(const KeyPress& key) override {
        const std::optional<Controller> controller = controller_of(key);
        const bool first_players = from_pad(key) && key.pad == first_pad_;
        if (claims(key) || !controller || first_players || slot_with(lineup_, *controller)) {
            if (from_pad(key) || !controller) MenuScreen::on_key(key);  // a key set only joins here
            return;
        }
        add_companion(app(), lineup_, *controller);
    }

private:
    Page page() override {
        Page shown{tr("PLAYERS HERE"),
                   tr("Up to four can share this screen. To join, press a button on another pad, or one of the keys "
                      "{first}, {second}, or {third}. The first player keeps all other controls.",
                      {{"first", label_of(app(), key_sets[0])},
                       {"second", label_of(app(), key_sets[1])},
                       {"third", label_of(app(), key_sets[2])}}),
                   {back_row(tr("DONE"))}};
        shown.rows[0].value = trn("{count} player", "{count} players", players_in(lineup_));
        const auto spare =
            std::ranges::find_if(key_sets, [&](const KeySet& keys) { return !slot_with(lineup_, keys); });
        if (players_in(lineup_) < max_screen_players) {
            const auto add = [this, spare] { add_companion(app(), lineup_, *spare); };
            shown.rows.push_back({.label = tr("ADD A PLAYER"), .value = label_of(app(), *spare), .activate = add});
        }
        for (Slot slot = 1; slot < max_screen_players; ++slot) {
            std::optional<LocalPlayer>& player = lineup_.players[slot];
            if (!player) continue;
            shown.rows.push_back({.label = tr("PLAYER {player}", {{"player", slot + 1}}),
                                  .hint = tr("Their name. Their wins and points go by their number."),
                                  .field = field_of(player->name, max_name_characters)});
            shown.rows.push_back({.label = tr("REMOVE {player}", {{"player", slot + 1}}),
                                  .value = label_of(app(), controller_named(player->controls)),
                                  .activate = [&player] { player.reset(); }});
        }
        return shown;
    }

    void back() override {
        auto names = app().settings().companion_names;
        for (std::size_t index = 0; index < names.size(); ++index) {
            std::optional<LocalPlayer>& player = lineup_.players[index + 1];
            if (!player) continue;
            const std::string name = clean_text(player->name, max_name_characters);
            names[index] = player->name = name.empty() ? ClientSettings{}.companion_names[index] : name;
        }
        if (names != app().settings().companion_names) app().set(&ClientSettings::companion_names, names);
        client_.set_lineup(lineup_);
        app().close(*this);
    }

    Client& client_;
    Lineup lineup_ = client_.lineup();
    std::optional<int> first_pad_ = app().pad_in_hand();
};

}  // namespace

std::string label_of(const App& app, const Controller& controller) {
    const auto* keys = std::get_if<KeySet>(&controller);
    // Translators: A gamepad.
    if (keys == nullptr) return tr("a pad");
    const bool number_pad = keys->front().starts_with("Num");
    std::string label;
    for (const Direction way : {Direction::up, Direction::left, Direction::down, Direction::right}) {
        const std::string key{(*keys)[static_cast<std::size_t>(way)]};
        label += number_pad ? key.substr(3) : app.key_label(key);
    }
    // Translators: Keys of the number pad.
    return number_pad ? tr("Num {digits}", {{"digits", label}}) : label;
}

void add_companion(App& app, Lineup& lineup, const Controller& controller) {
    for (Slot slot = 1; slot < max_screen_players; ++slot) {
        if (lineup.players[slot]) continue;
        std::string name = app.settings().companion_names.at(slot - 1U);
        if (name == ClientSettings{}.companion_names.at(slot - 1U))
            name = tr("Player {player}", {{"player", slot + 1}});
        lineup.players[slot] = {name, app.settings().colours.at(slot), word_for(controller)};
        return app.play(Sound::eat);
    }
    app.notify("At most four can play at one screen.");
}

Row companions_row(RoomScreen& room) {
    Row row = row_to(room.app, tr("PLAYERS HERE"), tr("Up to four can share this screen, with keys or pads."),
                     [&room] { return std::make_unique<CompanionsScreen>(room); });
    row.value = std::to_string(players_in(room.stay.client().lineup()));
    return row;
}

}  // namespace snake::view
