#include "client/view/words/sentence.hpp"

#include "shared/base/text.hpp"

namespace snake::view {
namespace {

std::shared_ptr<const Catalogue> catalogue_in_use;

// In a sentence that runs from the right, a link or a size would otherwise be reordered with its neighbours.
std::string worded(std::string_view key, std::string_view english, std::int64_t count,
                   std::vector<Placeholder>& placeholders) {
    const std::string_view pattern = catalogue_in_use ? catalogue_in_use->find(key, count) : "";
    for (Placeholder& one : placeholders) {
        const bool is_number = one.value.find_first_not_of("0123456789") == std::string::npos;
        if (right_to_left() && !is_number && !one.value.starts_with(isolate_begin)) one.value = isolate(one.value);
    }
    return fill_in(pattern.empty() ? english.substr(english.find('|') + 1) : pattern, placeholders);
}

}  // namespace

void use_catalogue(std::shared_ptr<const Catalogue> catalogue) { catalogue_in_use = std::move(catalogue); }

bool right_to_left() {
    // Translators: Write rtl if your language runs from right to left, and otherwise ltr.
    return catalogue_in_use && catalogue_in_use->find(N_("direction|ltr")) == "rtl";
}

std::string tr(std::string_view english, std::vector<Placeholder> placeholders) {
    return worded(english, english, 1, placeholders);
}

std::string tr(const char* english) { return tr(english, {}); }
std::string tr(const Sentence& sentence) { return tr(sentence.english, sentence.placeholders); }

std::string trn(std::string_view singular, std::string_view plural, std::int64_t count,
                std::vector<Placeholder> placeholders) {
    placeholders.emplace_back("count", count);
    return worded(singular, count == 1 ? singular : plural, count, placeholders);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    std::string list;
    for (const std::string& item : items) {
        if (!item.empty()) list.append(list.empty() ? "" : separator).append(item);
    }
    return list;
}

}  // namespace snake::view
