// Why a game has ended or could not begin, and what the player can do about it.
#include "client/view/endings/results.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

class EndingScreen : public MenuScreen {
public:
    EndingScreen(App& app, Destination destination, Ending ending, std::optional<RoomState> standings,
                 std::function<ScreenPtr(App&, Destination)> again)
        : MenuScreen{app},
          destination_{std::move(destination)},
          ending_{std::move(ending)},
          standings_{std::move(standings)},
          again_{std::move(again)} {
        if (RemoteServer* remote = destination_.server.remote()) remote->from_command_line = false;
    }

private:
    Page page() override {
        Page shown = explanation();
        if (!standings_ || standings_->tally.empty()) return shown;
        shown.title = "GAME OVER";
        shown.panel = [this](Canvas& canvas, Rect area) { draw_standings(canvas, area, *standings_, {}); };
        return shown;
    }

    Page explanation() {
        if (ending_.kind == Ending::Kind::key_changed) return key_question();
        if (ending_.reason == Reason::name) return name_question();
        const bool remote = destination_.server.remote() != nullptr;
        if (ending_.reason == Reason::password && remote) return password_question();
        if (ending_.reason == Reason::code && remote) return code_question();
        if (ending_.reason == Reason::version && remote && app().platform().reload) {
            return {
                "NO GAME",
                joined({ending_.text, "This page may be older than the server. Reload it to get the new one."}, "\n"),
                {{.label = "RELOAD", .activate = app().platform().reload}, back_row()}};
        }
        Page shown{"NO GAME", sentence_for(app(), ending_), {back_row()}};
        if (may_pass(ending_, destination_))
            shown.rows.push_back({.label = "TRY AGAIN", .activate = [this] { retry(); }});
        return shown;
    }

    Page password_question() {
        const auto submit = [this] {
            destination_.server.remote()->password = password_;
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
        const std::string address = canonical_address(destination_.server.address());
        const auto trust = [this, address] {
            app().profile().change_history(
                [&](PlayerHistory& history) { history.note_server({address, ending_.new_key}); });
            retry();
        };
        const PublicKey known = app().profile().history().key_of(address).value_or(PublicKey{});
        return {"NEW SERVER KEY",
                tr("{address} is not showing the key it had when you last joined. Its host may have set it up anew, or "
                   "someone may be posing as it. Your name and password have not been sent.\n\nWas {old}\nNow {new}",
                   {{"address", address}, {"old", to_hex(known)}, {"new", to_hex(ending_.new_key)}}),
                {back_row("STAY AWAY"),
                 {.label = "TRUST THE NEW KEY", .hint = "Ask the host if in doubt.", .activate = trust}}};
    }

    void retry() { app().replace(*this, again_(app(), destination_)); }

    Destination destination_;
    Ending ending_;
    std::optional<RoomState> standings_;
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

bool may_pass(const Ending& ending, const Destination& destination) {
    if (const SoloServer* local = destination.server.local(); local != nullptr && local->failure()) return false;
    if (ending.reason == Reason::banned || ending.reason == Reason::version) return false;
    const bool party_is_over = ending.reason == Reason::kicked || ending.reason == Reason::shutting_down;
    return !party_is_over || !destination.room_name().starts_with(party_prefix);
}

std::string sentence_for(const App& app, const Ending& ending) {
    return ending.kind == Ending::Kind::no_answer && app.platform().home ? std::string{server_gone} : ending.text;
}

ScreenPtr ending_screen(App& app, Destination destination, Ending ending, std::optional<RoomState> standings,
                        std::function<ScreenPtr(App&, Destination)> again) {
    return std::make_unique<EndingScreen>(app, std::move(destination), std::move(ending), std::move(standings),
                                          std::move(again));
}

}  // namespace snake::view
