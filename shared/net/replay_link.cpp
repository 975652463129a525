#include "shared/net/replay_link.hpp"

#include "shared/base/text.hpp"
#include "shared/net/link.hpp"

namespace snake {

std::string replay_in_link(std::string_view link) {
    const std::string plain = with_plain_hash(link);
    std::string_view rest = plain;
    take_until(rest, "#");
    while (!rest.empty()) {
        rest.remove_prefix(1);
        const std::string part = percent_decode(take_until(rest, "&"));
        std::string_view name = part;
        if (fold_text(take_until(name, "=")) != "replay" || name.empty()) continue;
        name.remove_prefix(1);
        name = take_until(name, "?,;!)]>\"' \r\n");
        return std::string{name.substr(0, name.find_last_not_of(".:") + 1)};
    }
    return {};
}

std::string fragment_for_replay(std::string_view name) {
    const std::size_t dot = name.rfind('.');  // left plain, so that the link shows the name as it is
    if (dot == std::string_view::npos) return "#replay=" + percent_encode(name);
    return "#replay=" + percent_encode(name.substr(0, dot)) + "." + percent_encode(name.substr(dot + 1));
}

}  // namespace snake
