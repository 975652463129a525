#include "client/view/endings/results.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class EndingScreen : public MenuScreen {
public:
    EndingScreen(App& app, Destination destination, Ending ending, std::vector<TallyRow> standings,
                 std::function<ScreenPtr(App&, Destination)> again)
        : MenuScreen{app},
          destination_{std::move(destination)},
          ending_{std::move(ending)},
          standings_{std::move(standings)},
          again_{std::move(again)} {
        destination_.from_command_line = false;
    }

private:
    Page page() override {
        Page shown = explanation();
        if (standings_.empty()) return shown;
        shown.title = "GAME OVER";
        shown.panel = [this](Canvas& canvas, Rect area) { draw_standings(canvas, area, standings_, {}); };
        return shown;
    }

    Page explanation() {
        if (ending_.kind == Ending::Kind::key_changed) return key_question();
        if (ending_.reason == Reason::password) return password_question();
        if (ending_.reason == Reason::name) return name_question();
        if (ending_.reason == Reason::code && !destination_.local) return code_question();
        if (app().platform().reload && !destination_.local) return page_ending();
        if (destination_.local && destination_.local->failure()) return {"NO GAME", ending_.text, {back_row()}};
        return {"NO GAME", ending_.text, {back_row(), {.label = "TRY AGAIN", .activate = [this] { retry(); }}}};
    }

    // A page has no address to check and nothing to install, so its advice differs.
    Page page_ending() {
        if (ending_.reason == Reason::version) {
            return {"NO GAME",
                    ending_.text + "\nThis page may be older than the server. Reload it to get the new one.",
                    {{.label = "RELOAD", .activate = app().platform().reload}, back_row()}};
        }
        return {"NO GAME",
                sentence_for(app(), ending_),
                {{.label = "TRY AGAIN", .activate = [this] { retry(); }}, back_row()}};
    }

    Page password_question() {
        const auto submit = [this] {
            destination_.password = password_;
            retry();
        };
        return {"PASSWORD",
                ending_.text,
                {{.label = "PASSWORD",
                  .hint = "Ask the host for it. It is sent encrypted.",
                  .activate = submit,
                  .field = field_of(password_, max_password_bytes, Field::Kind::secret)},
                 back_row()}};
    }

    Page name_question() {
        const auto submit = [this] {
            const std::string name = clean_text(name_, max_name_characters);
            if (name.empty()) return;
            app().rename(name);
            destination_.name.clear();
            retry();
        };
        return {"ANOTHER NAME",
                ending_.text,
                {{.label = "NAME", .activate = submit, .field = field_of(name_, max_name_characters)}, back_row()}};
    }

    Page code_question() {
        const auto submit = [this] {
            if (code_.empty()) return;
            destination_.room = std::string{party_prefix} + code_;
            destination_.new_party.reset();
            retry();
        };
        return {"WHICH PARTY?",
                ending_.text,
                {{.label = "PARTY CODE",
                  .hint = "Type the six letters that the party's lobby shows.",
                  .activate = submit,
                  .field = field_of(code_, 2 * party_code_length)},
                 back_row()}};
    }

    Page key_question() {
        const std::string address = canonical_address(destination_.address);
        const auto trust = [this, address] {
            app().profile().change_history(
                [&](PlayerHistory& history) { history.note_server({address, ending_.new_key}); });
            retry();
        };
        const PublicKey known = app().profile().history().key_of(address).value_or(PublicKey{});
        return {"NEW SERVER KEY",
                address + " is not showing the key it had when you last joined. Its host may have set it up anew, or " +
                    "someone may be posing as it. Your name and password have not been sent.\n\nWas " + to_hex(known) +
                    "\nNow " + to_hex(ending_.new_key),
                {back_row("STAY AWAY"),
                 {.label = "TRUST THE NEW KEY", .hint = "Ask the host if in doubt.", .activate = trust}}};
    }

    void retry() { app().replace(*this, again_(app(), destination_)); }

    Destination destination_;
    Ending ending_;
    std::vector<TallyRow> standings_;
    std::function<ScreenPtr(App&, Destination)> again_;
    std::string name_;
    std::string password_;
    std::string code_;
};

}  // namespace

bool is_answerable(const Ending& ending) {
    return ending.kind == Ending::Kind::key_changed || ending.reason == Reason::password ||
           ending.reason == Reason::name;
}

std::string sentence_for(const App& app, const Ending& ending) {
    return ending.kind == Ending::Kind::no_answer && app.platform().home ? std::string{server_gone} : ending.text;
}

ScreenPtr ending_screen(App& app, Destination destination, Ending ending, std::vector<TallyRow> standings,
                        std::function<ScreenPtr(App&, Destination)> again) {
    return std::make_unique<EndingScreen>(app, std::move(destination), std::move(ending), std::move(standings),
                                          std::move(again));
}

ScreenPtr damaged_link_screen(App& app, Destination destination) {
    return ending_screen(app, std::move(destination),
                         {Ending::Kind::refused, Reason::code, std::string{damaged_link_text}});
}

}  // namespace snake::view
