// A fresh folder that is removed with all it holds.
#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace snake {

class TempFolder {
public:
    TempFolder() {
        do {
            path_ = std::filesystem::temp_directory_path() / ("snake-" + std::to_string(std::random_device{}()));
        } while (!std::filesystem::create_directory(path_));
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace snake
