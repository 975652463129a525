#include "shared/platform/http/message.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace snake {
namespace {

std::string value_or_empty(const std::map<std::string, std::string>& values, const std::string& name) {
    const auto found = values.find(name);
    return found != values.end() ? found->second : "";
}

std::string decode_query_part(std::string_view encoded) {
    std::string text{encoded};
    std::ranges::replace(text, '+', ' ');
    return percent_decode(text);
}

}  // namespace

std::string HttpRequest::parameter(const std::string& name) const { return value_or_empty(query, name); }
std::string HttpRequest::header(const std::string& name) const { return value_or_empty(headers, name); }

std::string HttpRequest::target() const {
    std::string text = path;
    for (const auto& [name, value] : query) {
        text += (text.size() == path.size() ? "?" : "&") + percent_encode(name) + "=" + percent_encode(value);
    }
    return text;
}

void HttpRequest::set_target(std::string_view text) {
    path = percent_decode(take_item(text, '?'));
    query.clear();
    while (!text.empty()) {
        std::string_view pair = take_item(text, '&');
        const std::string name = decode_query_part(take_item(pair, '='));
        query.emplace(name, decode_query_part(pair));
    }
}

std::string ascii_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view take_item(std::string_view& list, char separator) {
    std::string_view item = list.substr(0, list.find(separator));
    list.remove_prefix(std::min(list.size(), item.size() + 1));
    item.remove_prefix(std::min(item.size(), item.find_first_not_of(" \t")));
    return item.substr(0, item.find_last_not_of(" \t") + 1);
}

}  // namespace snake
