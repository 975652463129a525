// A real snake-server on loopback, and what its process and its metrics say.
#pragma once

#include <map>

#include "shared/base/time.hpp"
#include "shared/net/address.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

// Of all its threads.
Duration cpu_time_of(pid_t process);
double resident_mebibytes_of(pid_t process);

// These move a thread or a whole process to one core, so that the server and its load keep out of each other's way.
void pin_thread(pid_t thread, int core);
void pin(pid_t process, int core);

class Hosted {
public:
    using Metrics = std::map<std::string, double>;  // by name with labels

    explicit Hosted(int max_players, int seats = 16);  // of each room

    [[nodiscard]] Metrics metrics() const;
    [[nodiscard]] Address address() const { return game_; }
    [[nodiscard]] const std::filesystem::path& data_folder() const { return folder_.path(); }
    Process& process() { return process_; }

private:
    TempFolder folder_;
    Process process_;
    Address game_;
    Address http_;
};

}  // namespace snake
