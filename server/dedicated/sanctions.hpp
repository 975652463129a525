// The host's bans and mutes. They are kept in the store, and so hold over a restart and on every server that shares it.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "server/dedicated/bans.hpp"
#include "server/records/database.hpp"

namespace snake {

inline constexpr std::size_t max_mutes = 10'000;

// Every running server holds this advisory lock of PostgreSQL, shared, so that a restore can tell.
inline constexpr std::string_view running_lock = "running";

struct Sanctions {
    std::vector<Ban> bans;                   // those that have ended too
    std::map<PublicKey, std::string> mutes;  // each with the name that it was muted under

    bool operator==(const Sanctions&) const = default;
};

// Any thread may call it.
class SanctionList {
public:
    // It is applied again to the stored list, which other servers may have changed, and perhaps more than once.
    using Edit = std::function<void(Sanctions&)>;
    using Enforce = std::function<void(Sanctions)>;

    // Throws std::runtime_error if the store cannot be read.
    explicit SanctionList(StoreAddress store);

    Sanctions current() const;

    // `enforce` gets the list now, and after every change from any server, for as long as the returned thread runs.
    std::jthread watch(Enforce enforce, std::function<void(const std::string&)> warn);

    // Throws what `edit` throws. It also throws if the store fails: the change then holds here, and is saved later.
    void change(const Edit& edit);

private:
    void synchronise();
    void save(Database& database);
    void enforce();

    StoreAddress store_;
    Enforce enforce_ = [](const Sanctions&) {};
    mutable std::mutex mutex_;  // guards all below
    std::condition_variable_any changed_;
    std::optional<Database> shared_;
    SqlValue revision_;  // of what was last read from `shared_`
    Sanctions current_;
    std::vector<Edit> unsaved_;
    bool enforced_ = false;
};

}  // namespace snake
