#include "server/dedicated/log.hpp"

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace snake {
namespace {

constexpr std::size_t most_waiting_lines = 4096;  // a line for each player of the largest server

spdlog::level::level_enum level_of(Severity severity) {
    return severity == Severity::info ? spdlog::level::info : spdlog::level::warn;
}

}  // namespace

struct Log::Writer {
    std::shared_ptr<spdlog::details::thread_pool> pool =
        std::make_shared<spdlog::details::thread_pool>(most_waiting_lines, 1);
    std::shared_ptr<spdlog::logger> logger =
        std::make_shared<spdlog::async_logger>("server", std::make_shared<spdlog::sinks::stdout_sink_st>(), pool,
                                               spdlog::async_overflow_policy::overrun_oldest);
};

Log::Log() : writer_{std::make_unique<Writer>()} {
    writer_->logger->set_formatter(std::make_unique<spdlog::pattern_formatter>("%Y-%m-%dT%H:%M:%S.%eZ %l %v",
                                                                               spdlog::pattern_time_type::utc, "\n"));
}

Log::~Log() = default;

void Log::write(Severity severity, std::string_view line) { writer_->logger->log(level_of(severity), line); }

bool Log::flush(Duration patience) {
    const Time deadline = std::chrono::steady_clock::now() + patience;
    writer_->logger->flush();  // this queues a marker, which is taken once the last line is out
    while (writer_->pool->queue_size() > 0) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return true;
}

void Log::set_level(Severity least) { writer_->logger->set_level(level_of(least)); }
std::uint64_t Log::dropped_lines() const { return writer_->pool->overrun_counter(); }

}  // namespace snake
