#include "client/desktop/bidi.hpp"

#include <fribidi.h>
#include <utf8proc.h>

#include <vector>

namespace snake::view {

std::u32string visual_order(std::string_view line) {
    std::vector<FriBidiChar> logical;
    while (!line.empty()) {
        utf8proc_int32_t code = 0;
        const auto used =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(line.data()), std::ssize(line), &code);
        line.remove_prefix(used > 0 ? static_cast<std::size_t>(used) : 1);
        logical.push_back(used > 0 ? static_cast<FriBidiChar>(code) : 0xFFFD);
    }
    std::vector<FriBidiChar> visual(logical.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;  // by the first letter that is not isolated
    if (fribidi_log2vis(logical.data(), static_cast<FriBidiStrIndex>(logical.size()), &direction, visual.data(),
                        nullptr, nullptr, nullptr) == 0) {
        visual = logical;
    }
    std::erase_if(visual, [](FriBidiChar code) {
        return code < ' ' || utf8proc_get_property(static_cast<utf8proc_int32_t>(code))->ignorable != 0;
    });
    return {visual.begin(), visual.end()};
}

}  // namespace snake::view
