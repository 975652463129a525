#include "client/desktop/catalogues.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace snake::view {
namespace {

struct BuiltIn {
    std::string_view tag;
    std::initializer_list<std::uint8_t> file;
};

const std::initializer_list<BuiltIn> built_in{
    {"en", {}},
#include "catalogues.inc"
};

std::string language_in(std::string_view tag) { return fold_text(tag.substr(0, tag.find('-'))); }

}  // namespace

std::shared_ptr<const Catalogue> built_in_catalogue(const std::vector<std::string>& wishes) {
    for (std::string wish : wishes) {
        wish = fold_text(wish.substr(0, wish.find_first_of(".@")));
        std::ranges::replace(wish, '_', '-');
        const auto* found = std::ranges::find(built_in, wish, [](const BuiltIn& one) { return fold_text(one.tag); });
        if (found == built_in.end())
            found =
                std::ranges::find(built_in, language_in(wish), [](const BuiltIn& one) { return language_in(one.tag); });
        if (found == built_in.begin()) break;
        if (found != built_in.end())
            return std::make_shared<Catalogue>(Catalogue::read(std::string{found->file.begin(), found->file.end()}));
    }
    return nullptr;
}

}  // namespace snake::view
