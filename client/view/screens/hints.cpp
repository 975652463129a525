#include "client/view/screens/hints.hpp"

#include "client/view/board/board_view.hpp"
#include "client/view/board/pickup_view.hpp"
#include "client/view/screens/screens.hpp"

namespace snake::view {
namespace {

std::string lesson_of(PickupKind kind) {
    switch (kind) {
        case PickupKind::overclock: return tr("Drive over this pickup to go faster.");
        case PickupKind::throttle: return tr("This pickup slows your rivals down.");
        case PickupKind::mirror: return tr("This pickup mirrors your rivals' steering.");
        case PickupKind::static_noise: return tr("This pickup breaks up your rivals' picture.");
        case PickupKind::wipe: return tr("This pickup cuts every trail short.");
    }
    return "";
}

}  // namespace

std::string Hints::steering() const {
    // Translators: The player's own snake is filled in, and the others have patterns.
    if (app_->settings().two_buttons) return tr("Left and right turn the solid snake.");
    if (app_->touch_screen()) return tr("Swipe anywhere to steer. Yours is the solid snake.");
    if (app_->pad_in_hand()) return tr("Steer the solid snake with the stick.");
    const std::string keys = steering_keys(*app_, 0);
    const auto label = [this](const char* key) { return app_->key_label(key); };
    const bool arrows = keys == joined({label("Up"), label("Left"), label("Down"), label("Right")}, " ");
    return arrows ? tr("Steer the solid snake with the arrows.")
                  : tr("Steer the solid snake with {keys}.", {{"keys", keys}});
}

std::vector<Hints::Hint> Hints::that_matter(const Frame& frame, const Snake& own) const {
    const World& world = *frame.world;
    std::vector<Hint> hints{{"steering", steering(), arrow_sprites[1]}};
    if (const std::optional<Ticks> left = hunger_left(world, own); left && *left < world.setup.hunger * 2 / 3)
        hints.push_back({"hunger", tr("Eat before the hunger bar runs out, or starve."), food_sprite});
    if (const DrawnSnake* drawn = drawn_snake(frame, frame.own); drawn != nullptr && drawn->saves.left > 0)
        hints.push_back({"guard", tr("Each heart saves you from a crash."), heart_sprite});
    if (!world.bugs.empty())
        hints.push_back({"bug", tr("Catch the bug for a surge: each step scores."), bug_sprites[0]});
    for (const Pickup& pickup : world.pickups)
        hints.push_back({std::string{name_of(pickup.kind)}, lesson_of(pickup.kind), sign_of(pickup.kind)});
    if (!world.portals.empty())
        hints.push_back({"portal", tr("The gap in the wall leads to the far side."), portal_sprite});
    return hints;
}

void Hints::advance(const Frame& frame, Duration elapsed) {
    constexpr std::chrono::seconds reading_time{5};
    shown_for_ += elapsed;
    if (shown_for_ > reading_time) shown_.reset();
    const World& world = *frame.world;
    const Snake* own = frame.own && world.round.phase == Phase::playing ? world.snake_of(*frame.own) : nullptr;
    if (own == nullptr || app_->platform().may_end_unwarned) save();  // not while steering, since a disk may block
    if (own == nullptr || shown_ || elapsed == Duration::zero()) return;
    for (Hint& hint : that_matter(frame, *own)) {
        if (app_->profile().history().hints.contains(hint.topic) || !unsaved_.insert(hint.topic).second) continue;
        shown_ = std::move(hint);
        shown_for_ = {};
        return;
    }
}

void Hints::save() {
    if (unsaved_.empty()) return;
    app_->profile().change_history(
        [this](PlayerHistory& history) { history.hints.insert(unsaved_.begin(), unsaved_.end()); });
    unsaved_.clear();
}

void Hints::draw(Canvas& canvas, GameLayout& layout) const {
    if (!shown_) return;
    const int unit = canvas.unit();
    const int picture_width = 11 * unit;
    Rect area = layout.scores;
    if (layout.feed.width > 0) area.width = layout.feed.right() - area.x;
    const int text_height = canvas.paragraph_height(shown_->text, area.width - picture_width - unit);
    const int height = std::max(text_height, 9 * unit) + unit;
    Rect box{area.x, std::min(area.y, area.bottom() - height), area.width, height};
    const auto mirrored = canvas.as_read(box);
    for (Rect* column : {&layout.scores, &layout.feed}) {
        column->cut_top(box.height);
        if (column->height == 0) column->y = box.y;  // the latest chat is drawn regardless, and must not cover the hint
    }
    const Palette& palette = canvas.palette();
    canvas.fill(box, palette.ink);
    canvas.sprite(box.cut_left(picture_width).centred(shown_->picture.size() * unit).corner(), shown_->picture, unit,
                  palette.paper);
    box = box.centred({box.width - unit, text_height});
    canvas.paragraph(box, shown_->text, palette.paper);
}

}  // namespace snake::view
