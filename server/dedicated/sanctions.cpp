#include "server/dedicated/sanctions.hpp"

#include <utility>

#include "shared/platform/files.hpp"

namespace snake {
namespace {

constexpr std::chrono::seconds sanctions_poll_time{1};

Sanctions read_sanctions(Sql& sql, std::size_t version) {
    Sanctions found;
    for (const SqlRow& row :
         version >= 1 ? sql.query("SELECT target, name, reason, until FROM bans ORDER BY rowid") : SqlRows{}) {
        const auto target = parse_ban_target(row[0].text());
        if (!target) throw std::runtime_error{"it holds a ban on neither an identity nor an address"};
        Ban& ban = found.bans.emplace_back(Ban{*target, row[1].text(), row[2].text()});
        if (!row[3].null()) ban.until = std::chrono::sys_seconds{std::chrono::seconds{row[3].integer()}};
    }
    for (const SqlRow& row : version >= 2 ? sql.query("SELECT identity, name FROM mutes") : SqlRows{}) {
        PublicKey identity{};
        if (!from_hex(row[0].text(), identity)) throw std::runtime_error{"it holds a mute on no identity"};
        found.mutes[identity] = row[1].text();
    }
    return found;
}

void write_sanctions(Sql& sql, const Sanctions& sanctions) {
    SqlRows bans;
    for (const Ban& ban : sanctions.bans) {
        bans.push_back({to_string(ban.target), ban.name, ban.reason, {}});
        if (ban.until) bans.back().back().value.emplace<std::int64_t>(ban.until->time_since_epoch().count());
    }
    SqlRows mutes;
    for (const auto& [identity, name] : sanctions.mutes) mutes.push_back({to_hex(identity), name});
    sql.script("DELETE FROM bans; DELETE FROM mutes");
    insert_rows(sql, "bans (target, name, reason, until)", bans);
    insert_rows(sql, "mutes (identity, name)", mutes);
    if (sql.is_postgres()) sql.script("UPDATE store SET sanctions_revision = sanctions_revision + 1");
}

}  // namespace

SanctionList::SanctionList(StoreAddress store) : store_{std::move(store)} {
    if (store_.shared()) {
        const Database created{store_, bans_schema};  // with more patience than a poll has
        shared_.emplace(store_, bans_schema, Database::Access::write, Sql::usual_patience);
        synchronise();
        return;
    }
    try {
        Database file{store_, bans_schema, Database::Access::read};
        if (file.version() > 0) file.read([&](Sql& sql) { current_ = read_sanctions(sql, file.version()); });
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{std::string{error.what()} + ". Restore it, or move it away to lift its bans."};
    }
}

Sanctions SanctionList::current() const {
    const std::scoped_lock lock{mutex_};
    return current_;
}

std::jthread SanctionList::watch(Enforce enforce, std::function<void(const std::string&)> warn) {
    enforce_ = std::move(enforce);
    this->enforce();
    return std::jthread{[this, warn = std::move(warn)](const std::stop_token& stop) {
        std::unique_lock lock{mutex_};
        const auto has_work = [&] { return shared_ || !unsaved_.empty() || !enforced_; };
        for (bool failing = false; changed_.wait(lock, stop, has_work);) {
            if (changed_.wait_for(lock, stop, sanctions_poll_time, [&] { return stop.stop_requested(); })) return;
            try {
                synchronise();
                failing = false;
            } catch (const std::runtime_error& error) {
                if (!std::exchange(failing, true)) warn(std::string{"bans and mutes are out of step: "} + error.what());
            }
            this->enforce();
        }
    }};
}

void SanctionList::change(const Edit& edit) {
    const std::scoped_lock lock{mutex_};
    Sanctions edited = current_;
    edit(edited);
    current_ = std::move(edited);
    unsaved_.push_back(edit);
    enforced_ = false;
    enforce();
    changed_.notify_one();
    try {
        synchronise();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{std::string{error.what()} +
                                 "; the change holds on this server until it stops, and is saved as soon as it can be"};
    }
}

void SanctionList::synchronise() {
    if (!shared_) {
        if (unsaved_.empty()) return;
        const std::filesystem::path path = store_.data_folder / bans_schema.file;
        if (!std::filesystem::exists(path)) write_file_atomically(path, "");  // private, as it holds addresses
        Database file{store_, bans_schema};
        return save(file);
    }
    if (!unsaved_.empty()) save(*shared_);
    shared_->read([&](Sql& sql) {
        // The lock is taken each time, since the connection may be a new one.
        const SqlRows now = sql.query("SELECT sanctions_revision, pg_try_advisory_lock_shared(hashtext($1)) FROM store",
                                      {running_lock});
        if (now.empty() || now[0][0] == revision_) return;
        current_ = read_sanctions(sql, shared_->version());
        revision_ = now[0][0];
        enforced_ = false;
    });
}

void SanctionList::save(Database& database) {
    Sanctions merged;
    const auto merge = [&](Sql& sql) {
        merged = read_sanctions(sql, database.version());
        for (const Edit& edit : unsaved_) {
            try {
                edit(merged);
            } catch (const std::runtime_error&) {
                continue;  // another server has filled the list since
            }
        }
        write_sanctions(sql, merged);
    };
    database.write(merge, "sanctions");
    enforced_ = enforced_ && merged == current_;
    current_ = std::move(merged);
    unsaved_.clear();
}

void SanctionList::enforce() {
    try {
        if (!enforced_) enforce_(current_);
        enforced_ = true;
    } catch (const std::runtime_error&) {
        return;  // the game thread has stalled, and the watcher tries again
    }
}

}  // namespace snake
