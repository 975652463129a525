// Asks a new player for a name, once.
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class NameScreen : public MenuScreen {
public:
    NameScreen(App& app, std::function<ScreenPtr()> next) : MenuScreen{app}, next_{std::move(next)} {}

private:
    Page page() override {
        const auto go_on = [this] {
            const std::string name = clean_text(typed_, max_name_characters);
            app().rename(name.empty() ? "player" : name);
            back();
            try_to_open(app(), next_);
        };
        return {"YOUR NAME",
                "What should the others call you? You can change it in the settings.",
                {{.label = "NAME", .activate = go_on, .field = field_of(typed_, max_name_characters)},
                 {.label = "GO ON", .activate = go_on},
                 back_row()}};
    }

    std::function<ScreenPtr()> next_;
    std::string typed_;
};

}  // namespace

ScreenPtr after_naming(App& app, std::function<ScreenPtr()> next) {
    if (!app.player_name().empty()) return next();
    return std::make_unique<NameScreen>(app, std::move(next));
}

}  // namespace snake::view
