// All that a player reads is worded here, in the language of the catalogue that is in use, or else in English.
#pragma once

#include <memory>

#include "client/view/words/catalogue.hpp"
#include "shared/base/sentence.hpp"

namespace snake::view {

// Null is English. Only the thread that runs the screens may word anything.
void use_catalogue(std::shared_ptr<const Catalogue> catalogue);
bool right_to_left();

// As in tr("{name} ran into {other}", {{"name", "Zoë"}, {"other", "Kaa"}}).
std::string tr(std::string_view english, std::vector<Placeholder> placeholders = {});
std::string tr(const char* english);  // hundreds of calls that build no vector keep the page small
std::string tr(const Sentence& sentence);

// The form that suits `count`, which also fills in {count}.
std::string trn(std::string_view singular, std::string_view plural, std::int64_t count,
                std::vector<Placeholder> placeholders = {});

// A name from client/languages/names.txt, as in tr_name("mode", Mode::arena). Any other stays as it is.
template <class T>
std::string tr_name(std::string kind, const T& thing) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
        return tr(kind.append(1, '|').append(thing));
    } else {
        return tr_name(std::move(kind), name_of(thing));
    }
}

// Those of the items that are not empty, with the separator between them.
// Translators: Between the items of a list.
std::string joined(const std::vector<std::string>& items, std::string_view separator = tr("list|, "));

}  // namespace snake::view
