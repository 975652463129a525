#include "client/profile/profile.hpp"

#include <utility>

#include "shared/platform/files.hpp"
#include "shared/platform/key_file.hpp"

namespace snake {

Profile::Profile(ProfileFolders folders) : folders_{std::move(folders)} {
    std::filesystem::create_directories(folders_.config);
    std::filesystem::create_directories(folders_.data);
    identity_ = load_or_create_identity(folders_.data / "identity.key");
    change_settings({});
    change_history({});
}

template <class T>
void Profile::update(const std::filesystem::path& file, T (*read)(const std::filesystem::path&), T& value,
                     const std::function<void(T&)>& change) {
    const auto attempt = [&](auto&& action) {
        try {
            action();
            return true;
        } catch (const std::runtime_error& error) {
            const std::string problem = error.what();
            if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
            return false;
        }
    };
    std::optional<T> stored;
    const bool readable = attempt([&] {
        if (std::filesystem::exists(file)) stored = read(file);
    });
    if (!change) {
        value = stored.value_or(value);
        return;
    }
    if (stored) change(*stored);
    change(value);
    if (readable) attempt([&] { write_file_atomically(file, to_toml(stored.value_or(value))); });
}

void Profile::change_settings(const std::function<void(ClientSettings&)>& change) {
    update(folders_.config / "client.toml", read_settings, settings_, change);
}

void Profile::change_history(const std::function<void(PlayerHistory&)>& change) {
    update(folders_.data / "journal.toml", read_history, history_, change);
}

std::vector<std::string> Profile::take_problems() {
    const auto told = static_cast<std::ptrdiff_t>(std::exchange(problems_reported_, problems_.size()));
    return {problems_.begin() + told, problems_.end()};
}

}  // namespace snake
