#include "client/view/words/catalogue.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace snake::view {
namespace {

// Evaluates a plural rule by recursive descent, and takes what it has read off the text.
struct PluralRule {
    bool take(std::string_view sign) {
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        const bool found = text.starts_with(sign);
        if (found) text.remove_prefix(sign.size());
        return found;
    }

    std::int64_t conditional() {
        const std::int64_t condition = binary(0);
        if (!take("?")) return condition;
        const std::int64_t if_so = conditional();
        const std::int64_t if_not = take(":") ? conditional() : 0;
        return condition != 0 ? if_so : if_not;
    }

    // The operators that plural rules use, the loosest first. "<=" binds tighter than "<", to be taken first.
    std::int64_t binary(std::size_t level) {
        constexpr std::array signs{"||", "&&", "==", "!=", "<", ">", "<=", ">=", "%"};
        if (level == signs.size()) return operand();
        std::int64_t a = binary(level + 1);
        while (take(signs[level])) {
            const std::int64_t b = binary(level + 1);
            const std::array truths{a != 0 || b != 0, a != 0 && b != 0, a == b, a != b,
                                    (a < b),          (a > b),          a <= b, a >= b};
            a = level < truths.size() ? truths[level] : a % std::max<std::int64_t>(b, 1);
        }
        return a;
    }

    std::int64_t operand() {
        if (take("n")) return count;
        if (take("!")) return operand() == 0;
        std::int64_t value = take("(") ? conditional() : -1;
        if (value >= 0 && take(")")) return value;
        const char* const end = std::to_address(text.end());
        text = {std::from_chars(std::to_address(text.begin()), end, value).ptr, end};
        return value;
    }

    std::string_view text;
    std::int64_t count;
};

}  // namespace

Catalogue Catalogue::read(std::string_view file) {
    const auto number_at = [&](std::size_t place) {
        std::size_t number = 0;
        for (std::size_t byte = 4; byte-- > 0;)
            number = (number << 8U) | static_cast<std::uint8_t>(file.at(place + byte));
        return number;
    };
    Catalogue catalogue;
    for (std::size_t index = 0; index < number_at(8); ++index) {
        const auto text_in = [&](std::size_t table) {
            return file.substr(number_at(number_at(table) + (8 * index) + 4),
                               number_at(number_at(table) + (8 * index)));
        };
        std::string key{text_in(12).substr(0, text_in(12).find('\0'))};
        std::ranges::replace(key, '\4', '|');
        const std::string_view all = text_in(16);
        std::vector<std::string>& forms = catalogue.forms[key];
        for (std::size_t from = 0; from <= all.size(); from += forms.back().size() + 1)
            forms.emplace_back(all.substr(from, all.find('\0', from) - from));
    }
    if (const auto header = catalogue.forms.extract("")) {
        const std::string& fields = header.mapped().front();
        if (const std::size_t at = fields.find("plural="); at != std::string::npos)
            catalogue.plural_rule = fields.substr(at + 7);
    }
    return catalogue;
}

std::string_view Catalogue::find(std::string_view key, std::int64_t count) const {
    const auto found = forms.find(key);
    if (found == forms.end()) return {};
    const std::vector<std::string>& all = found->second;
    const auto form = static_cast<std::size_t>(all.size() > 1 ? PluralRule{plural_rule, count}.conditional() : 0);
    return all[std::min(form, all.size() - 1)];
}

}  // namespace snake::view
