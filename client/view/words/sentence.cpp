#include "client/view/words/sentence.hpp"

#include <algorithm>

namespace snake::view {

std::string tr(std::string_view sentence, const std::vector<Placeholder>& placeholders) {
    std::string text;
    for (std::size_t end = sentence.find('}'); end != std::string_view::npos; end = sentence.find('}')) {
        const std::size_t begin = sentence.rfind('{', end);
        const auto found =
            std::ranges::find(placeholders, sentence.substr(begin + 1, end - begin - 1), &Placeholder::name);
        const bool known = begin != std::string_view::npos && found != placeholders.end();
        text += sentence.substr(0, known ? begin : end + 1);
        if (known) text += found->value;
        sentence.remove_prefix(end + 1);
    }
    return text.append(sentence);
}

std::string trn(std::string_view singular, std::string_view plural, std::int64_t count,
                std::vector<Placeholder> placeholders) {
    placeholders.emplace_back("count", count);
    return tr(count == 1 ? singular : plural, placeholders);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string list;
    for (const std::string& item : items) {
        if (!item.empty()) list.append(list.empty() ? "" : separator).append(item);
    }
    return list;
}

}  // namespace snake::view
