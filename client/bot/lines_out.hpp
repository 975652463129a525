// Lines for standard output. They wait here for a slow reader, so that writing never blocks the clock or a signal.
#pragma once

#include "shared/platform/this_program.hpp"

namespace snake {

class LinesOut {
public:
    void add(const std::string& line) { waiting_.append(line).push_back('\n'); }

    // Writes what the reader has room for. Returns true if that was anything.
    bool flush() {
        const std::optional<std::size_t> written = write_ready_output(waiting_);
        reader_gone_ = reader_gone_ || !written;
        waiting_.erase(0, written.value_or(waiting_.size()));
        return written > 0U;
    }

    [[nodiscard]] bool behind() const { return !waiting_.empty(); }
    [[nodiscard]] bool reader_gone() const { return reader_gone_; }

private:
    std::string waiting_;
    bool reader_gone_ = false;
};

}  // namespace snake
