#include "client/profile/toml_file.hpp"

#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

namespace snake {

ProfileFile read_profile_file(const std::filesystem::path& file, int newest_format) {
    constexpr std::size_t max_file_bytes = std::size_t{4} << 20U;
    toml::table table;
    const std::string bytes = read_file(file, max_file_bytes);
    const std::optional<std::string_view> text = utf8_text(bytes);
    if (!text) throw std::runtime_error{file.string() + ": " + not_utf8};
    try {
        table = parse_toml(*text, file.string());
    } catch (const toml::parse_error& error) {
        reject_at(error.source(), std::string{error.description()});
    }
    int number = 1;
    if (const toml::node* format = table.get("format"); format != nullptr) {
        if (!format->is_integer()) reject_at(format->source(), "format must be a whole number, without quotes");
        number = format->value_or(0);
        if (number < 1 || number > newest_format) {
            reject_at(format->source(),
                      "this version of the game reads formats up to " + std::to_string(newest_format));
        }
    }
    table.erase("format");
    return {number, std::move(table)};
}

void reject_at(const toml::source_region& place, const std::string& problem) {
    throw std::runtime_error{(place.path ? *place.path : "") + ":" + std::to_string(place.begin.line) + ": " + problem};
}

}  // namespace snake
