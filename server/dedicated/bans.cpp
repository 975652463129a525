#include "server/dedicated/bans.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include "server/dedicated/durations.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/sql/sqlite_file.hpp"

namespace snake {
namespace {

constexpr int bans_format = 1;

Ban read_ban(const SQLite::Statement& row) {
    const std::string target = row.getColumn("target");
    const auto parsed = parse_ban_target(target);
    if (!parsed) throw std::runtime_error{"it holds a ban on neither an identity nor an address"};
    Ban ban{*parsed, row.getColumn("name").getString(), row.getColumn("reason").getString()};
    if (const SQLite::Column until = row.getColumn("until"); !until.isNull()) {
        ban.until = std::chrono::sys_seconds{std::chrono::seconds{until.getInt64()}};
    }
    return ban;
}

void replace_bans(SQLite::Database& database, const std::vector<Ban>& bans) {
    SQLite::Transaction transaction{database};
    database.exec(fmt::format("PRAGMA user_version = {}", bans_format));
    database.exec(
        "CREATE TABLE IF NOT EXISTS bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, "
        "until INTEGER); DELETE FROM bans");
    SQLite::Statement insert{database, "INSERT INTO bans VALUES (?, ?, ?, ?)"};
    for (const Ban& ban : bans) {
        insert.reset();
        insert.clearBindings();
        insert.bind(1, to_string(ban.target));
        insert.bind(2, ban.name);
        insert.bind(3, ban.reason);
        if (ban.until) insert.bind(4, ban.until->time_since_epoch().count());
        insert.exec();
    }
    transaction.commit();
}

}  // namespace

std::optional<BanTarget> parse_ban_target(std::string_view text) {
    if (PublicKey identity{}; from_hex(text, identity)) return identity;
    const std::optional<Subnet> subnet = parse_subnet(text);
    if (!subnet) return std::nullopt;
    return text.find('/') == std::string_view::npos ? subscriber_subnet(subnet->ip) : *subnet;
}

Subnet subscriber_subnet(Ip ip) { return subnet_of(ip, ip.is_v4() ? 32 : 64); }

std::string to_string(const BanTarget& target) {
    const auto* subnet = std::get_if<Subnet>(&target);
    return subnet != nullptr ? to_string(*subnet) : to_hex(std::get<PublicKey>(target));
}

bool Ban::covers(const PublicKey& identity, Ip ip) const {
    const auto* subnet = std::get_if<Subnet>(&target);
    return subnet != nullptr ? subnet->contains(ip) : std::get<PublicKey>(target) == identity;
}

std::string Ban::term(std::chrono::sys_seconds now) const {
    return until ? "for " + describe_duration(*until - now) : "for good";
}

Notice Ban::notice(std::chrono::sys_seconds now) const {
    using namespace std::chrono;
    const seconds left = until.value_or(now) - now;
    Notice notice = counted(NoticeCode::banned_minutes, ceil<minutes>(left).count());
    if (left > 90min) notice = counted(NoticeCode::banned_hours, round<hours>(left).count());
    if (left > 36h) notice = counted(NoticeCode::banned_days, round<days>(left).count());
    if (!until) notice = {NoticeCode::banned};
    notice.host_reason = reason;
    return notice;
}

void add_ban(std::vector<Ban>& bans, const Ban& ban, std::chrono::sys_seconds now) {
    std::erase_if(bans, [&](const Ban& earlier) { return earlier.target == ban.target; });
    if (bans.size() >= max_bans) {
        const auto first_to_end = std::ranges::min_element(
            bans, {}, [](const Ban& one) { return one.until.value_or(std::chrono::sys_seconds::max()); });
        if (!first_to_end->over(now))
            throw std::runtime_error{fmt::format("the list is full: it holds {} bans", max_bans)};
        bans.erase(first_to_end);
    }
    bans.push_back(ban);
}

std::vector<Ban> load_bans(const std::filesystem::path& file) {
    std::vector<Ban> bans;
    if (!std::filesystem::exists(file)) return bans;
    try {
        const auto database = open_database(file);
        const int format = database->execAndGet("PRAGMA user_version").getInt();
        if (format > bans_format) throw std::runtime_error{"a newer version of the server wrote it"};
        if (format == 0) return bans;
        SQLite::Statement rows{*database, "SELECT * FROM bans ORDER BY rowid"};
        while (rows.executeStep()) bans.push_back(read_ban(rows));
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{fmt::format(
            "cannot read the bans in {}: {}. Restore it, or move it away to lift them.", file.string(), error.what())};
    }
    return bans;
}

void save_bans(const std::filesystem::path& file, const std::vector<Ban>& bans) {
    if (!std::filesystem::exists(file)) write_file_atomically(file, "");  // private, as it holds addresses
    try {
        replace_bans(*open_database(file), bans);
    } catch (const SQLite::Exception& error) {
        throw std::runtime_error{fmt::format("cannot write {}: {}", file.string(), error.what())};
    }
}

}  // namespace snake
