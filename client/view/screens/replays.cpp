// The list of replays, and watching one.
#include <fmt/chrono.h>

#include "client/view/game/game_view.hpp"
#include "client/view/game/playback.hpp"
#include "client/view/screens/screens.hpp"
#include "client/view/sound/cues.hpp"

namespace snake::view {
namespace {

constexpr std::chrono::seconds replay_jump{5};

class ReplayScreen : public Screen {
public:
    ReplayScreen(App& app, Replay replay) : app_{&app}, playback_{std::move(replay)} {}

    void update(Time /*now*/, Duration elapsed) override {
        frame_ = &playback_.advance(elapsed);
        std::vector<Sound> sounds = view_.advance(
            *frame_, playback_.paused() ? Duration::zero() : std::chrono::round<Duration>(elapsed * playback_.speed()),
            app_->settings());
        std::ranges::copy(cues_.hear(*frame_, view_.followed()), std::back_inserter(sounds));
        for (const Sound sound : sounds) {
            if (playback_.speed() <= 1) app_->play(sound);
        }
    }

    void draw(Canvas& canvas) override {
        if (frame_ == nullptr) return;
        GameLayout layout = view_.begin(canvas, transport_height(canvas));
        draw_transport(canvas, layout.controls);
        draw_buttons(canvas, layout.status, {{"Leave", "Escape"}});
        view_.draw(canvas, layout, *frame_,
                   {.room = "Replay of " + isolate(playback_.replay().info().room), .result = playback_.result()},
                   app_->settings());
    }

    void on_key(const KeyPress& key) override {
        const MenuKey pressed = menu_key_of(key);
        if (pressed == MenuKey::back) app_->close(*this);
        if (pressed == MenuKey::accept || (key.control == Control::pause && !key.repeat)) playback_.toggle_pause();
        if (key.name == "Tab" || key.name == "PadY") return follow_next();
        if (pressed == MenuKey::up || pressed == MenuKey::down) playback_.change_speed(pressed == MenuKey::up ? 1 : -1);
        if (pressed == MenuKey::left || pressed == MenuKey::right)
            jump(playback_.position() + (pressed == MenuKey::left ? -replay_jump : replay_jump));
        if (key.name == "Home" || key.name == "End") jump(key.name == "Home" ? Ticks{0} : playback_.replay().length());
        if (key.name == "," || key.name == "PadLB") step(-1);
        if (key.name == "." || key.name == "PadRB") step(1);
    }

private:
    void follow_next() {
        if (frame_ != nullptr) view_.follow_next(*frame_->world, 1);
    }
    void jump(Ticks position) {
        playback_.seek(position);
        forget_past();
    }
    void step(int ticks) {
        playback_.step(ticks);
        if (ticks != 1 || playback_.position() == playback_.replay().length()) forget_past();
    }
    void forget_past() {
        frame_ = nullptr;
        cues_ = {};
        view_.forget_past();
    }

    static bool shows_key_help(const Canvas& canvas) { return !canvas.surface().touch && !canvas.upright(); }

    static int transport_height(const Canvas& canvas) {
        return (2 * canvas.row_height()) + ((shows_key_help(canvas) ? 4 : 2) * canvas.line_height());
    }

    void draw_transport(Canvas& canvas, Rect area) {
        const Palette& palette = canvas.palette();
        const int line = canvas.line_height();
        for (const char* help : {"Tab follow  ,. step", "←→ seek  ↑↓ speed"}) {
            if (shows_key_help(canvas)) canvas.text(area.cut_bottom(line), help, palette.soft_ink);
        }
        draw_buttons(canvas, area.cut_bottom(canvas.row_height()), {{"slower", "Down"}, {"faster", "Up"}});
        draw_buttons(canvas, area.cut_bottom(canvas.row_height()),
                     {{"back", ","}, {playback_.paused() ? "play" : "pause", "Enter"}, {"step", "."}});

        const Rect bar = area.cut_bottom(line).inset(0, line / 4);
        const Ticks length = std::max(playback_.replay().length(), Ticks{1});
        canvas.fill(bar, faded(palette.ink, 0.2F));
        canvas.fill({bar.x, bar.y, static_cast<int>(bar.width * playback_.position() / length), bar.height},
                    palette.ink);
        canvas.add({Rect{area.x, area.y, area.width, area.height + line},
                    [this, bar, length](Point at) { jump(length * (at.x - bar.x) / bar.width); }});

        const Rect clock = area.cut_bottom(line);
        canvas.text(clock, clock_text(playback_.position()) + "/" + clock_text(length), palette.ink);
        canvas.text(clock,
                    playback_.paused() ? fmt::format("tick {}", frame_->world->tick.value)
                                       : fmt::format("{:g}x", playback_.speed()),
                    palette.ink, Align::right);
    }

    // Each is a label, and the key that it stands for.
    void draw_buttons(Canvas& canvas, Rect row, const std::vector<std::pair<const char*, const char*>>& buttons) {
        const int width = row.width / static_cast<int>(buttons.size());
        for (const auto& button : buttons) {
            canvas.button(row.cut_left(width), button.first, [this, key = button.second] { on_key({key}); });
        }
    }

    App* app_;
    Playback playback_;
    GameView view_{random_number(), Showing::replay};
    Cues cues_;
    const Frame* frame_ = nullptr;
};

class ReplaysScreen : public MenuScreen {
public:
    explicit ReplaysScreen(App& app) : MenuScreen{app}, folder_{replay_folder(app.profile().games_folder())} {
        for (const ListedReplay& listed : list_replays(folder_)) rows_.push_back(row_of(listed));
    }

private:
    Page page() override {
        if (!app().platform().can_record) {
            const auto choose = [&owner = app()] {
                owner.platform().choose_file([&owner](const std::filesystem::path& file) { watch(owner, file); });
            };
            return {"REPLAYS",
                    "Servers and the desktop game record each round as a .snakereplay file.",
                    {{.label = "OPEN A FILE", .activate = choose}, back_row()}};
        }
        constexpr std::size_t longest_path = 4096;
        Page shown{"REPLAYS", rows_.empty() ? "None yet. Every round that you play solo or host is recorded." : "",
                   rows_};
        shown.rows.push_back({.label = "OTHER FILE",
                              .hint = "Type or paste the path of a .snakereplay file, and press Enter.",
                              .activate = [this] { watch(app(), typed_); },
                              .field = field_of(typed_, longest_path, Field::Kind::exact)});
        shown.rows.push_back(back_row());
        return shown;
    }

    Row row_of(const ListedReplay& listed) {
        Row row{.hint = listed.file.filename().string(),
                .activate = [this, file = listed.file] { watch(app(), file); }};
        if (!listed.info) {
            row.name = row.hint;
            row.value = "cannot be played";
            return row;
        }
        const ReplayInfo& info = *listed.info;
        row.name = fmt::format("{:%Y-%m-%d %H:%M}  {}",
                               fmt::localtime(std::chrono::system_clock::to_time_t(info.began_at)), isolate(info.room));
        row.value = info.footer ? fmt::format("{} {}  {}", isolate(info.footer->leader), info.footer->score,
                                              clock_text(info.footer->length))
                                : "cut short";
        return row;
    }

    static void watch(App& app, const std::filesystem::path& file) {
        try_to_open(app, [&] { return replay_screen(app, file); });
    }

    std::filesystem::path folder_;
    std::vector<Row> rows_;
    std::string typed_;
};

}  // namespace

ScreenPtr replays_screen(App& app) { return std::make_unique<ReplaysScreen>(app); }

ScreenPtr replay_screen(App& app, const std::filesystem::path& file) {
    auto screen = std::make_unique<ReplayScreen>(app, load_replay(file));
    app.platform().log("playing " + quote(file.string()));
    return screen;
}

}  // namespace snake::view
