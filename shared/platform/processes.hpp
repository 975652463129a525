// Starting other programs, and talking to them through pipes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/base/time.hpp"

namespace snake {

// A program whose standard input and output are pipes to us, and whose standard error is ours. Neither it nor what it
// starts outlives this object. The thread that makes one must also destroy it.
class ChildProcess {
public:
    // The first word is looked for on the PATH, and no shell is involved. Throws std::system_error.
    explicit ChildProcess(const std::vector<std::string>& words);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // Moves as much of `unsent` as fits into its input, and appends up to 64 KiB of its output to `received`. It waits
    // until one of the two is possible, but not past `until`. False once its output has ended.
    bool exchange(std::string& unsent, std::string& received, Time until);

    void close_input();

    // Kills it if need be, and says how it ended, as in "exited with status 1". Nothing else may be called afterwards.
    std::string end();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace snake
