#include "client/view/screens/room.hpp"

#include "client/view/screens/play.hpp"
#include "client/view/words/notice.hpp"

namespace snake::view {
namespace {

std::string still_unreachable() { return tr("{problem} Still trying…", {{"problem", tr(server_gone)}}); }

class UnreachableScreen : public MenuScreen {
public:
    explicit UnreachableScreen(RoomScreen& room) : MenuScreen{room.app, 110}, room_{&room} {}

    void update(Time /*now*/, Duration /*elapsed*/) override {
        if (!room_->stay.lost()) back();
    }

private:
    Page page() override {
        const bool moving = room_->stay.moving();
        return {moving ? tr("BACK IN A MOMENT") : tr("NO ANSWER"),
                moving ? room_->stay.why_lost() : still_unreachable(),
                {back_row(tr("KEEP WAITING")), {.label = tr("LEAVE"), .activate = [this] { room_->leave(); }}}};
    }

    RoomScreen* room_;
};

// True if every player here has come since the last match, so that its podium is nothing to them.
bool has_only_newcomers(const Stay& stay) {
    return !watches(stay.role()) && std::ranges::none_of(stay.room()->roster, [&](const Member& row) {
        return stay.client().is_here(row.id) && row.feats != Feats{};
    });
}

// Nobody is at a big screen to press anything. So it waits for its party's server, or opens another party.
std::optional<Destination> where_big_screen_goes(const App& app, Destination next, const Ending& ending) {
    using enum NoticeCode;
    const bool in_party = std::holds_alternative<NewParty>(next.room) || next.room_name().starts_with(party_prefix);
    if (next.role != ScreenRole::big_screen || next.server.remote() == nullptr || !in_party) return std::nullopt;
    if (ending.kind == Ending::Kind::no_answer && ending.why.code != verbatim) return next;
    if (ending.why.code == shut_down || ending.why.code == drained) return next;
    if (std::ranges::count(std::array{party_lost, no_such_party, party_deserted, room_failed}, ending.why.code) == 0)
        return std::nullopt;
    next.room = NewParty{.options = first_party_options(app),
                         .note = in_words(next.was_there ? Notice{party_lost} : ending.why)};
    return next;
}

}  // namespace

void draw_connecting(Canvas& canvas, const GameServer& server, bool overdue, std::function<void()> cancel) {
    const int unit = canvas.unit();
    const int width = std::min(canvas.area().width - (8 * unit), 24 * canvas.line_height());
    const bool remote = server.remote() != nullptr;
    const std::string text = joined({remote ? server.address() : "", overdue ? still_unreachable() : ""}, "\n");
    Rect area =
        canvas.area().centred({width, (24 * unit) + canvas.paragraph_height(text, width) + canvas.row_height()});
    canvas.dot_text(area.cut_top(20 * unit), remote ? tr("CONNECTING") : tr("STARTING"), Type::large,
                    canvas.palette().ink, Align::centre);
    canvas.button(area.cut_bottom(canvas.row_height()).centred({width / 2, canvas.row_height()}), tr("CANCEL"),
                  std::move(cancel));
    canvas.paragraph(area, text, canvas.palette().ink, Align::centre);
}

ScreenPtr room_screen(App& app, Destination destination) {
    return std::make_unique<RoomScreen>(app, std::move(destination));
}

RoomScreen::RoomScreen(App& owner, Destination destination)
    : app{owner},
      stay{owner, std::move(destination)},
      view{random_number(), stay.role() == ScreenRole::big_screen ? Showing::big_screen : Showing::game} {
    if (const std::optional<int> pad = app.pad_in_hand()) note_controller(PadId{*pad});
}

RoomScreen::~RoomScreen() {
    if (play_ != nullptr) app.platform().log("left the game");
}

void RoomScreen::update(Time now, Duration elapsed) {
    stay.update(now);
    if (stay.ending()) return end(*stay.ending());
    follow_link(now);
    if (!stay.entered() || !follow_daily()) return;
    for (const Remark& remark : stay.take_remarks()) {
        view.feed().say(stay.frame(), remark.text, remark.speaker);
        app.announce(joined({remark.speaker, remark.text}, ": "));
    }
    announcer_.update();
    network.update(stay.client().stats(), elapsed);
    announce_companions();
    follow_role();
    follow_waiting();
    if (!stay.guarded()) follow_scores();  // a guarded game sets no hi-score
    pause_when_unattended(now);
    if (std::exchange(paused_, stay.client().paused()) != stay.client().paused())
        app.platform().log(paused_ ? "paused" : "playing on");
}

void RoomScreen::draw(Canvas& canvas) {
    draw_connecting(canvas, stay.server(), overdue_, [this] { leave(); });
}

void RoomScreen::on_key(const KeyPress& key) {
    if (menu_key_of(key) == MenuKey::back) leave();
}

bool RoomScreen::questions_quitting() {
    const auto is_guest = [&](const Member& member) {
        return member.presence < Presence::lapsed && member.belongs() && !stay.client().is_here(member.id);
    };
    if (stay.server().hosted() == nullptr || play_ == nullptr || stay.room() == nullptr ||
        std::ranges::none_of(stay.room()->roster, is_guest))
        return false;
    app.open(end_question_screen(*this, [this] { app.quit(); }));
    return true;
}

bool RoomScreen::takes_link(const ServerAddress& link) {
    const bool big = stay.role() == ScreenRole::big_screen;
    if (stay.server().remote() == nullptr || !link.replay.empty() || link.damaged ||
        big != (link.view == LinkView::big_screen))
        return false;
    const auto is_named = [&](const std::string& room) { return fold_text(room) == fold_text(link.room); };
    const bool same = link.room.empty() ? big : is_named(first_room_) || is_named(stay.destination().room_name());
    if (same && stay.entered() && !watches(stay.role())) stay.set_pad(link.view == LinkView::pad);
    return same && stay.role() != ScreenRole::spectator;  // a link is an invitation to play
}

void RoomScreen::start_again() {
    leave();  // a closed screen lasts until the frame ends
    try_to_open(app, [this] {
        if (stay.plays_daily()) return new_daily_screen(app, stay.server(), stay.destination().race);
        Destination fresh = stay.destination();
        fresh.server = solo_server(app);
        return room_screen(app, std::move(fresh));
    });
}

bool RoomScreen::note_controller(const Controller& controller) {
    if (std::ranges::count(controllers_, controller) > 0) return false;
    controllers_.push_back(controller);
    return true;
}

void RoomScreen::end(const Ending& ending) {
    if (stay.from_command_line() && play_ == nullptr && !is_answerable(ending)) return app.quit(in_english(ending.why));
    app.platform().log(in_english(ending.why));
    if (ending.reason() == Reason::version && app.platform().reload_once) app.platform().reload_once();
    if (auto next = where_big_screen_goes(app, stay.destination(), ending))
        return app.replace(*this, room_screen(app, std::move(*next)));
    const RoomState standings = stay.room() != nullptr ? *stay.room() : RoomState{};
    app.replace(*this, ending_screen(app, stay.destination(), ending, standings));
}

void RoomScreen::follow_link(Time now) {
    // TCP takes 3 s to count as lost, and the player should be told within 10 s.
    constexpr std::chrono::seconds overdue_after{5};
    if (!std::exchange(lost_, stay.lost()) && lost_) view.tear();
    if (stay.server().remote() == nullptr || (stay.answered() && !lost_) || !heard_at_) heard_at_ = now;
    const bool was_overdue = std::exchange(overdue_, now - *heard_at_ > overdue_after);
    if (overdue_ && !was_overdue && play_ != nullptr) app.open(std::make_unique<UnreachableScreen>(*this));
}

void RoomScreen::follow_role() {
    if (std::exchange(as_pad_, stay.is_pad()) == as_pad_ && play_ != nullptr) return;
    const auto make = stay.role() == ScreenRole::big_screen ? big_screen : board_screen;
    std::unique_ptr<PlayScreen> screen = (as_pad_ ? pad_screen : make)(*this);
    const PlayScreen* before = std::exchange(play_, screen.get());
    before != nullptr ? app.exchange(*before, std::move(screen)) : app.open(std::move(screen));
}

// The lobby and the podium lie over the game while its room waits. When play begins, nothing hides it.
void RoomScreen::follow_waiting() {
    const bool waiting = stay.waiting() && !stay.opened().skips_lobby;
    has_seen_play_ = has_seen_play_ || !waiting;
    if (waiting && play_->typing()) return;  // the player may finish the line first
    if (std::exchange(waiting_, waiting) == waiting) return;
    app.close_above(*play_);
    if (waiting) play_->open_lobby(!stay.room()->champions.empty() && (has_seen_play_ || !has_only_newcomers(stay)));
}

// A party's rounds are played by its own rules, and set no hi-score.
void RoomScreen::follow_scores() {
    const Frame& frame = stay.frame();
    if (!frame.own || stay.party() != nullptr || stay.destination().past_day || !bests.follow(*frame.world, *frame.own))
        return;
    app.play(Sound::hi_score);
    view.feed().say(frame, tr("A new hi-score!"));
}

// False once the attempt is over, and its result has taken this screen's place. A phone that has slept may wake in
// another round, or in another session.
bool RoomScreen::follow_daily() {
    constexpr Ticks look_at_crash{20};
    if (!stay.plays_daily()) return true;
    const World& world = *stay.frame().world;
    const Seat& seat = world.seats[stay.frame().own->value];
    const std::optional<Race>& race = stay.destination().race;
    const auto session = stay.client().welcome()->session_id;
    if (race && !race->name.empty())
        app.visit().fragment = fragment_for_race(race->name);
    else if (stay.server().solo())
        app.visit().fragment = daily_fragment;
    if (!attempt_) {
        if (!seat.played) return true;
        attempt_ = {session, world.round.began_at};
        if (const auto replay = race ? race->replay : todays_ghost(app.profile().history())) ghost.emplace(*replay);
        if (const Standing* rival = race ? race->replay->person() : nullptr)
            view.feed().say(stay.frame(),
                            tr("{name} scored {score}.", {{"name", isolate(rival->name)}, {"score", rival->score}}));
    }
    if (session == attempt_->session && world.round.began_at == attempt_->began_at) {
        attempt_->score = seat.score;
        if (ghost) view.show_ghost(ghost->keep_up_with(stay.frame()));
        if (world.round.phase == Phase::playing ||
            world.round.results_end_at - world.tick > results_length - look_at_crash)
            return true;
    }
    app.replace(*this, daily_screen(app, stay.destination(), attempt_->score));
    return false;
}

void RoomScreen::announce_companions() {
    for (Slot slot = 1; slot < max_screen_players; ++slot) {
        const SeatedPlayer* player = stay.client().player(slot);
        const std::string controls = player != nullptr ? player->wish.controls : "";
        if (std::exchange(announced_[slot], controls) == controls || player == nullptr) continue;
        view.feed().say(stay.frame(),
                        tr("{name} steers with {controls}.",
                           {{"name", isolate(player->name)}, {"controls", label_of(app, controller_named(controls))}}));
    }
}

// A game played alone pauses while the window lacks focus or a menu is open. Closing the menu also ends a pause that
// the player began, and getting the focus back does not.
void RoomScreen::pause_when_unattended(Time now) {
    constexpr std::chrono::milliseconds patience{500};  // the server may refuse
    const bool covered = !app.on_top(*play_);
    const bool solo = stay.server().solo();
    const bool unattended =
        stay.frame().world->round.number > 0 && !stay.waiting() && stay.alone() && (covered || !app.focused());
    if (unattended && covered && stay.client().paused()) auto_paused_at_ = now;
    if (!unattended) {
        if (std::exchange(auto_paused_at_, std::nullopt)) stay.client().set_paused(false);
    } else if (!stay.client().paused() && (!auto_paused_at_ || (solo && now > *auto_paused_at_ + patience))) {
        stay.client().set_paused(true);
        auto_paused_at_ = now;
    }
}

}  // namespace snake::view
