#include "server/dedicated/backup.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sodium.h>
#include <sqlite3.h>

#include "server/dedicated/store_copy.hpp"
#include "server/records/database.hpp"
#include "server/runtime/storage.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/sql/sqlite_file.hpp"
#include "shared/replay/replay.hpp"

namespace snake {
namespace {

namespace fs = std::filesystem;

constexpr int backup_id = 0x534E4B42;  // "SNKB"
constexpr int backup_format = 1;

// What a restore replaces. A journal or a write-ahead log must go wherever its database does.
constexpr std::array data_names{"replays",       "server.key", "scores.db-journal", "scores.db-wal",
                                "scores.db-shm", "scores.db",  "bans.db-journal",   "bans.db"};

// A restore's folder is renamed as each stage ends, so that the next start can tell where a kill found it.
constexpr auto unpacking_stage = "restore.unpacking";  // the old data is untouched, and this may be deleted
constexpr auto clearing_stage = "restore.clearing";    // the old data is moving into `kept_name` inside this
constexpr auto filling_stage = "restore.filling";      // the new data is moving out of this
constexpr auto kept_name = "before-restore";

// SQLite does not notice a changed byte inside a value.
std::string checksum_of(ByteView content) {
    std::array<std::uint8_t, crypto_generichash_BYTES> hash{};
    crypto_generichash(hash.data(), hash.size(), content.data(), content.size(), nullptr, 0);
    return to_hex(hash);
}

SQLite::Database open_backup(const fs::path& file) {
    if (!fs::is_regular_file(file)) throw std::runtime_error{fs::exists(file) ? "it is no file" : "it does not exist"};
    SQLite::Database backup{fs::absolute(file).string()};
    if (backup.execAndGet("PRAGMA application_id").getInt() != backup_id)
        throw std::runtime_error{"it was not made by `snake-server backup`"};
    if (backup.execAndGet("PRAGMA user_version").getInt() > backup_format)
        throw std::runtime_error{"it is from a newer version"};
    return backup;
}

void add_file(SQLite::Database& backup, const fs::path& file, const void* content, std::size_t size) {
    if (size == 0) return;
    SQLite::Statement insert{backup, "INSERT INTO files VALUES (?, ?, ?)"};
    insert.bind(1, file.filename().string());
    insert.bind(2, checksum_of({static_cast<const std::uint8_t*>(content), size}));
    insert.bindNoCopy(3, content, static_cast<int>(size));
    insert.exec();
}

void add_database(SQLite::Database& backup, const fs::path& file) {
    if (!fs::exists(file)) return;
    sqlite3_int64 size = 0;
    std::unique_ptr<unsigned char, void (*)(void*)> content{nullptr, sqlite3_free};
    try {
        const auto database = open_database(file);
        const SQLite::Transaction snapshot{*database};
        if (database->execAndGet("PRAGMA quick_check(1)").getString() != "ok")
            throw std::runtime_error{"it is damaged"};
        content.reset(sqlite3_serialize(database->getHandle(), "main", &size, 0));
        if (!content && size != 0) throw std::runtime_error{"it does not fit in memory"};
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("cannot read {}: {}", file.string(), error.what())};
    }
    add_file(backup, file, content.get(), static_cast<std::size_t>(size));
}

// The scores come before the replays, so that every replay that they name is there, and reaches that score.
int pack(const fs::path& data_folder, const fs::path& draft) {
    SQLite::Database backup{fs::absolute(draft).string(), SQLite::OPEN_READWRITE};
    backup.exec(fmt::format(R"(PRAGMA journal_mode = OFF; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {};
        CREATE TABLE files (name TEXT NOT NULL, checksum TEXT NOT NULL, content BLOB NOT NULL))",
                            backup_id, backup_format));
    for (const char* name : {"scores.db", "bans.db"}) add_database(backup, data_folder / name);
    const auto add_if_there = [&](const fs::path& file) {
        try {
            const std::string content = read_file(file, max_replay_bytes);
            add_file(backup, file, content.data(), content.size());
            return !content.empty();
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::no_such_file_or_directory) throw;
            return false;  // as when the server has just pruned it
        }
    };
    add_if_there(data_folder / "server.key");
    const fs::path replays = replay_folder(data_folder);
    int count = 0;
    for (const auto& entry : fs::exists(replays) ? fs::directory_iterator{replays} : fs::directory_iterator{}) {
        if (entry.path().extension() == replay_extension && add_if_there(entry.path())) ++count;
    }
    backup.exec("COMMIT");
    return count;
}

int unpack(const SQLite::Database& backup, const fs::path& folder) {
    fs::create_directories(replay_folder(folder));
    int replays = 0;
    for (SQLite::Statement rows{backup, "SELECT name, checksum, content FROM files"}; rows.executeStep();) {
        const fs::path name = rows.getColumn(0).getString();
        const SQLite::Column blob = rows.getColumn(2);
        const ByteView content{static_cast<const std::uint8_t*>(blob.getBlob()), static_cast<std::size_t>(blob.size())};
        const bool is_replay = name.extension() == replay_extension && name == name.filename();
        const bool known = is_replay || name == "server.key" || name == "scores.db" || name == "bans.db";
        if (!known || checksum_of(content) != rows.getColumn(1).getString())
            throw std::runtime_error{"it is damaged at " + quote(name.string())};
        if (is_replay) {
            LockedFile::open(replay_folder(folder) / name, LockedFile::Access::create_new).value().append(content);
            ++replays;
        } else {
            write_file_atomically(folder / name, {static_cast<const char*>(blob.getBlob()), content.size()});
        }
    }
    return replays;
}

// As in "the key, scores, bans and 3 replays".
std::string contents_of(const fs::path& folder, int replays) {
    std::string text;
    for (const auto& [name, words] :
         {std::pair{"server.key", "the key"}, {"scores.db", "scores"}, {"bans.db", "bans"}}) {
        if (fs::exists(folder / name)) text += (text.empty() ? "" : ", ") + std::string{words};
    }
    return text + (text.empty() ? "" : " and ") + count_of(replays, "replay");
}

void check_holds_data(const fs::path& data_folder) {
    if (fs::exists(data_folder / clearing_stage) || fs::exists(data_folder / filling_stage))
        throw std::runtime_error{"a restore into " + data_folder.string() + " is unfinished; start the server first"};
    if (std::ranges::none_of(data_names, [&](const char* name) { return fs::exists(data_folder / name); })) {
        throw std::runtime_error{"there is no server's data in " + data_folder.string() +
                                 "; give its --data-dir, or its --config if it has a store.url"};
    }
}

// Returns what `contents_of` says. PostgreSQL's data passes through a private folder beside the draft.
std::string pack_store(const StoreAddress& store, const fs::path& draft) {
    if (!store.shared()) return contents_of(store.data_folder, pack(store.data_folder, draft));
    const fs::path folder = draft.string() + ".data";
    const auto clean_up = [](const fs::path* path) {
        std::error_code ignored;
        fs::remove_all(*path, ignored);
    };
    const std::unique_ptr<const fs::path, decltype(clean_up)> at_end{&folder, clean_up};
    fs::remove_all(folder);
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::owner_all);
    export_store(store, folder);
    return contents_of(folder, pack(folder, draft));
}

void move_data(const fs::path& from, const fs::path& to) {
    for (const char* name : data_names) {
        if (fs::exists(fs::symlink_status(from / name))) fs::rename(from / name, to / name);
    }
}

}  // namespace

std::string write_backup(const StoreAddress& store, const fs::path& file) {
    if (!store.shared()) check_holds_data(store.data_folder);
    try {
        if (fs::exists(file) && !(fs::is_regular_file(file) && fs::is_empty(file))) open_backup(file);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format("will not replace {}: {}", file.string(), error.what())};
    }
    const fs::path target = fs::weakly_canonical(file);
    const fs::path draft = target.string() + ".part";
    std::optional<LockedFile> lock = LockedFile::open(draft, LockedFile::Access::append, Readers::owner);
    if (!lock || !fs::exists(draft)) throw std::runtime_error{"another backup is being written to " + file.string()};
    try {
        lock->overwrite("");
        const std::string contents = pack_store(store, draft);
        fs::rename(draft, target);
        return fmt::format("saved {} to {}\n", contents, file.string());
    } catch (const std::runtime_error& error) {
        fs::remove(draft);
        throw std::runtime_error{fmt::format("cannot back up to {}: {}", file.string(), error.what())};
    }
}

std::string restore_backup(const StoreAddress& store, const fs::path& file) {
    const fs::path& data_folder = store.data_folder;
    const std::optional<LockedFile> lock = lock_folder(make_data_folder(data_folder));
    if (!lock)
        throw std::runtime_error{"a server is using the data folder " + data_folder.string() + "; stop it first"};
    finish_restore(data_folder);
    const fs::path unpacked = data_folder / unpacking_stage;
    std::string contents;
    try {
        contents = contents_of(unpacked, unpack(open_backup(file), unpacked));
        if (store.shared()) import_store(unpacked, store);
    } catch (const std::runtime_error& error) {
        fs::remove_all(unpacked);
        throw std::runtime_error{
            fmt::format("cannot restore {}: {}. Nothing was changed.", file.string(), error.what())};
    }
    if (store.shared()) {
        fs::remove_all(unpacked);
        return fmt::format("restored {} to {}\n", contents, name_of(store));
    }
    if (fs::exists(data_folder / "server.key"))  // which stays if the backup has none
        fs::copy_file(data_folder / "server.key", unpacked / "server.key", fs::copy_options::skip_existing);
    fs::create_directory(unpacked / kept_name);
    give_to_owner_of(data_folder, unpacked);
    fs::rename(unpacked, data_folder / clearing_stage);
    const fs::path kept = finish_restore(data_folder);
    return fmt::format("restored {} to {}\n{}", contents, data_folder.string(),
                       kept.empty() ? "" : "what was there is now in " + kept.string() + "\n");
}

fs::path finish_restore(const fs::path& data_folder) {
    const fs::path clearing = data_folder / clearing_stage;
    const fs::path filling = data_folder / filling_stage;
    if (fs::exists(data_folder / unpacking_stage)) fs::remove_all(data_folder / unpacking_stage);
    if (fs::exists(clearing)) {
        try {
            move_data(data_folder, clearing / kept_name);
        } catch (const fs::filesystem_error&) {  // as when `replays` is a mount point, which is why that moves first
            if (fs::is_empty(clearing / kept_name)) fs::rename(clearing, data_folder / unpacking_stage);
            throw;
        }
        fs::rename(clearing, filling);
    }
    if (!fs::exists(filling)) return {};
    move_data(filling, data_folder);
    fs::path kept;
    if (fs::exists(filling / kept_name) && !fs::is_empty(filling / kept_name)) {
        for (int number = 1; kept.empty() || fs::exists(kept); ++number)
            kept = data_folder / fmt::format("{}-{}", kept_name, number);
        fs::rename(filling / kept_name, kept);
    }
    fs::remove_all(filling);
    return kept;
}

}  // namespace snake
