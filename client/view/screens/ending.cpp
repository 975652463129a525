// Why a game has ended or could not begin, and what the player can do about it.
#include "client/view/endings/results.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

// Puts the player's answer into the destination. False if the answer is no use, and the question then stays open.
using Mend = std::function<bool(Destination& to, const std::string& answer)>;

ScreenPtr ask_and_retry(App& app, Question question, Destination to, const Retry& again, const Mend& mend) {
    return question_screen(app, std::move(question), [=, &app](MenuScreen& menu, const std::string& answer) mutable {
        if (mend(to, answer)) app.replace(menu, again(app, to));
    });
}

Page key_question(MenuScreen& menu, const std::string& address, const PublicKey& key,
                  const std::function<void()>& retry) {
    Profile& profile = menu.app().profile();
    const auto trust = [=, &profile] {
        profile.change_history([&](PlayerHistory& history) { history.note_server({address, key}); });
        retry();
    };
    // Translators: A cryptographic key.
    return {tr("NEW SERVER KEY"),
            tr("{address} is not showing the key it had when you last joined. Its host may have set it up anew, or "
               "someone may be posing as it. Your name and password have not been sent.\n\nWas {old}\nNow {new}",
               {{"address", address},
                {"old", to_hex(profile.history().key_of(address).value_or(PublicKey{}))},
                {"new", to_hex(key)}}),
            {menu.back_row(tr("STAY AWAY")),
             {.label = tr("TRUST THE NEW KEY"), .hint = tr("Ask the host if in doubt."), .activate = trust}}};
}

Page explanation(MenuScreen& menu, const Destination& to, const Ending& ending, const std::function<void()>& retry) {
    const App& app = menu.app();
    if (ending.kind == Ending::Kind::key_changed)
        return key_question(menu, canonical_address(to.server.address()), ending.new_key, retry);
    if (to.takes_over)
        return {tr("PLAYING ELSEWHERE"),
                in_words(ending.why),
                {{.label = tr("PLAY HERE"), .activate = retry}, menu.back_row()}};
    if (ending.reason() == Reason::version && app.platform().reload) {
        return {tr("NO GAME"),
                tr("This page and the server are of different versions. Reload the page to get the server's."),
                {{.label = tr("RELOAD"), .activate = app.platform().reload}, menu.back_row()}};
    }
    Page shown{tr("NO GAME"), sentence_for(app, ending), {menu.back_row()}};
    if (may_pass(ending, to)) shown.rows.push_back({.label = tr("TRY AGAIN"), .activate = retry});
    return shown;
}

}  // namespace

bool is_answerable(const Ending& ending) {
    return ending.kind == Ending::Kind::key_changed || ending.reason() == Reason::password ||
           ending.reason() == Reason::name;
}

bool may_pass(const Ending& ending, const Destination& destination) {
    using enum NoticeCode;
    if (const SoloServer* local = destination.server.local(); local != nullptr && local->failure()) return false;
    const auto is_among = [&](std::initializer_list<NoticeCode> codes) {
        return std::ranges::count(codes, ending.why.code) > 0;
    };
    if (ending.reason() == Reason::banned || ending.reason() == Reason::version ||
        is_among({removed, parties_off, room_name_blocked, party_deserted, party_lost}))
        return false;
    return !destination.room_name().starts_with(party_prefix) || !is_among({room_failed, room_aged});
}

std::string sentence_for(const App& app, const Ending& ending) {
    return ending.kind == Ending::Kind::no_answer && app.platform().home ? tr(server_gone) : in_words(ending.why);
}

ScreenPtr code_question_screen(App& app, Destination destination, std::string why) {
    // Translators: Throughout, a party is a group of friends in a room of their own, and its lobby is where they wait.
    const Question question{tr("WHICH PARTY?"), std::move(why), tr("PARTY CODE"),
                            tr("Type the six letters that the party's lobby shows."), 2 * party_code_length};
    return ask_and_retry(app, question, std::move(destination), room_screen,
                         [](Destination& to, const std::string& code) {
                             to.room = std::string{party_prefix} + code;
                             return !code.empty();
                         });
}

ScreenPtr ending_screen(App& app, Destination destination, const Ending& ending, const RoomState& standings,
                        const Retry& again) {
    const bool remote = destination.server.remote() != nullptr;
    const std::string why = in_words(ending.why);
    if (ending.reason() == Reason::code && remote) return code_question_screen(app, destination, why);
    if (ending.reason() == Reason::password && remote) {
        const Question question{tr("PASSWORD"),     why,
                                tr("PASSWORD"),     tr("Ask the host for it. It is sent encrypted."),
                                max_password_bytes, Field::Kind::secret};
        return ask_and_retry(app, question, destination, again, [](Destination& to, const std::string& password) {
            to.server.remote()->password = password;
            return true;
        });
    }
    if (ending.reason() == Reason::name) {
        const Question question{tr("ANOTHER NAME"), why, tr("NAME"), "", max_name_characters};
        return ask_and_retry(app, question, destination, again, [&app](Destination& to, const std::string& name) {
            if (!name.empty()) app.rename(name);
            to.lineup = {};  // the fault may lie in the name of another player here
            return !name.empty();
        });
    }
    destination.takes_over = ending.why.code == NoticeCode::taken_over;
    return menu_screen(app, [=, &app](MenuScreen& menu) {
        Page shown = explanation(menu, destination, ending, [&] { app.replace(menu, again(app, destination)); });
        if (destination.takes_over || standings.roster.empty()) return shown;
        shown.title = tr("GAME OVER");
        shown.panel = [&](Canvas& canvas, Rect area) { draw_standings(canvas, area, standings, {}); };
        return shown;
    });
}

}  // namespace snake::view
