#include "server/dedicated/bans.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/dedicated/durations.hpp"
#include "shared/platform/network.hpp"

namespace snake {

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

}  // namespace snake
