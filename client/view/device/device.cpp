#include "client/view/device/device.hpp"

#include "client/profile/key_names.hpp"

namespace snake::view {

void Device::rename(const std::string& name) {
    visit_.name.clear();
    set(&ClientSettings::name, name);
}

std::string Device::key_label(const std::string& name) const {
    if (is_place_name(name)) return platform_.key_label(name);
    if (!name.starts_with("Pad")) return tr_name("key", name);
    // Translators: A button of a gamepad, such as A.
    return tr("Pad {button}", {{"button", tr_name("key", name.substr(3))}});
}

void Device::notify(const Sentence& sentence) {
    std::string text = tr(sentence);
    for (const std::string& folder : platform_.inner_folders) {
        for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at))
            text.erase(at, folder.size());
    }
    if (std::ranges::find(notices_, text) != notices_.end()) return;
    platform_.log(sentence.in_english());
    announce(text);
    notices_.push_back(std::move(text));
}

void Device::copy(const std::string& text) {
    platform_.copy_text(text);
    notify("Copied.");
}

void Device::advance_notices(Duration elapsed) {
    constexpr std::chrono::milliseconds reading_time_per_byte{70};
    for (const std::string& problem : profile_->take_problems())
        notify("{problem}. The file is left as it is; changes are not saved.", {{"problem", problem}});
    if (notices_.empty()) return;
    notice_shown_for_ += elapsed;
    if (notice_shown_for_ < std::chrono::seconds{1} + (reading_time_per_byte * std::ssize(notices_.front()))) return;
    notices_.pop_front();
    notice_shown_for_ = {};
}

}  // namespace snake::view
