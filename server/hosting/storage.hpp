// What the dedicated and the embedded server both keep in their data folder, and the Services that rest on it.
#pragma once

#include <filesystem>
#include <functional>

#include "server/core/services.hpp"

namespace snake {

// It is called from several threads, and must not block.
using LogLine = std::function<void(Severity, std::string_view)>;

// Makes the folder if there is none, and returns its path.
std::filesystem::path make_data_folder(const std::filesystem::path& folder);

class Storage : public Services {
public:
    Storage(const std::filesystem::path& data_folder, LogLine log);

    [[nodiscard]] const KeyPair& identity() const { return identity_; }

    void log(Severity severity, std::string_view line) override { log_(severity, line); }
    [[nodiscard]] Day today() const override;

private:
    LogLine log_;
    KeyPair identity_;
};

}  // namespace snake
