// The dedicated server's log, on standard output. A thread of its own writes it, so a slow reader delays no tick.
#pragma once

#include <memory>
#include <string_view>

#include "server/core/services.hpp"

namespace snake {

class Log {
public:
    Log();
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;
    ~Log();

    // From any thread. When too many lines wait, the oldest is dropped.
    void write(Severity severity, std::string_view line);
    void info(std::string_view line) { write(Severity::info, line); }
    void warn(std::string_view line) { write(Severity::warning, line); }

    // Waits for every line to be written. False if nobody reads them in time; the destructor would then block.
    bool flush(Duration patience);

    void set_level(Severity least);
    [[nodiscard]] std::uint64_t dropped_lines() const;

private:
    struct Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace snake
