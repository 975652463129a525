#include "shared/base/sentence.hpp"

#include <algorithm>

namespace snake {

std::string fill_in(std::string_view pattern, const std::vector<Placeholder>& placeholders) {
    std::string text;
    for (std::size_t end = pattern.find('}'); end != std::string_view::npos; end = pattern.find('}')) {
        const std::size_t begin = pattern.rfind('{', end);
        const auto found =
            std::ranges::find(placeholders, pattern.substr(begin + 1, end - begin - 1), &Placeholder::name);
        const bool known = begin != std::string_view::npos && found != placeholders.end();
        text += pattern.substr(0, known ? begin : end + 1);
        if (known) text += found->value;
        pattern.remove_prefix(end + 1);
    }
    return text.append(pattern);
}

std::string Sentence::in_english() const {
    return fill_in(std::string_view{english}.substr(english.find('|') + 1), placeholders);
}

Sentence sentence_of(const std::exception& error) {
    const auto* sentence = dynamic_cast<const Sentence*>(&error);
    // Translators: The system's own words, in English. Put your word for "Error" before them.
    return sentence != nullptr ? *sentence : Sentence{N_("error|{problem}"), {{"problem", error.what()}}};
}

}  // namespace snake
