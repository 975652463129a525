// All that the game keeps on disk for one player. Several windows may share it.
#pragma once

#include <functional>

#include "client/profile/player_history.hpp"
#include "client/profile/settings.hpp"

namespace snake {

struct ProfileFolders {
    std::filesystem::path config;
    std::filesystem::path data;
};

// A file that cannot be read is reported and never written; the game goes on with what is in memory.
class Profile {
public:
    // Throws if the folders or the identity cannot be had.
    explicit Profile(ProfileFolders folders);

    [[nodiscard]] const KeyPair& identity() const { return identity_; }
    [[nodiscard]] const ClientSettings& settings() const { return settings_; }
    [[nodiscard]] const PlayerHistory& history() const { return history_; }

    // Each saves at once. `change` runs twice: on the copy in memory, and on the file as it is now, since another
    // window may have saved it meanwhile. So it should assign a value, not add to one.
    void change_settings(const std::function<void(ClientSettings&)>& change);
    void change_history(const std::function<void(PlayerHistory&)>& change);

    // Sentences for the player, each given once.
    std::vector<std::string> take_problems();

    [[nodiscard]] std::filesystem::path seats_folder() const { return folders_.data / "seats"; }

    // The data folder of solo and hosted games.
    [[nodiscard]] std::filesystem::path games_folder() const { return folders_.data / "games"; }

private:
    // With no `change`, it loads the file into `value`.
    template <class T>
    void update(const std::filesystem::path& file, T (*read)(const std::filesystem::path&), T& value,
                const std::function<void(T&)>& change);

    ProfileFolders folders_;
    KeyPair identity_;
    ClientSettings settings_;
    PlayerHistory history_;
    std::vector<std::string> problems_;
    std::size_t problems_reported_ = 0;
};

}  // namespace snake
