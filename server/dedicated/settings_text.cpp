#include "server/dedicated/settings_text.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/platform/files.hpp"
#include "shared/platform/http/message.hpp"
#include "shared/platform/toml.hpp"

namespace snake {
namespace {

std::string show_node(const toml::node& node) {
    if (const auto* text = node.as_string()) return "the text " + quote(text->get());
    if (node.is_table()) return "a table";
    if (node.is_array()) return "a list";
    std::ostringstream shown;
    shown << toml::node_view{node};
    return shown.str();
}

std::vector<WrittenSetting> flatten(const toml::table& root, const std::filesystem::path& file) {
    std::multimap<toml::source_index, WrittenSetting> by_line;
    std::vector<std::pair<std::vector<std::string>, const toml::table*>> tables{{{}, &root}};
    while (!tables.empty()) {
        const auto [parent, table] = std::move(tables.back());
        tables.pop_back();
        for (const auto& [key, node] : *table) {
            std::vector<std::string> path = parent;
            path.emplace_back(key.str());
            if (const auto* inner = node.as_table(); inner != nullptr && !inner->empty()) {
                tables.emplace_back(path, inner);
                continue;
            }
            const auto line = key.source().begin.line;
            by_line.emplace(line, WrittenSetting{fmt::format("{}:{}", file.string(), line), path, value_of(node),
                                                 show_node(node), node.is_table()});
        }
    }
    std::vector<WrittenSetting> written;
    written.reserve(by_line.size());
    for (auto& [line, setting] : by_line) written.emplace_back(std::move(setting)).value.folder = file.parent_path();
    return written;
}

// The usual slip is a text without its quotes, so the error also says what the line's key takes.
std::string explain(const toml::parse_error& error, std::string_view line, std::span<const Setting> known) {
    if (line.find("password") != std::string::npos) {  // the parser's own words may quote a part of it
        return R"(this is not valid TOML; write password = "TEXT", once, or 'TEXT' if it holds \ or ")";
    }
    if (line.find("postgres") != std::string::npos)
        return R"(this is not valid TOML; write url = "postgresql://...", once)";
    std::string text = "this is not valid TOML: " + clean_text(error.description(), max_chat_characters);
    const std::string key{take_item(line, '=')};
    const auto setting =
        std::ranges::find_if(known, [&](const Setting& one) { return ("." + one.key).ends_with("." + key); });
    if (setting != known.end()) text += fmt::format("; {} must be {}", key, setting->allowed);
    return text;
}

// Splits at the first and the last dot only, since the room name between them may hold dots.
std::vector<std::string> split_key(std::string_view key) {
    const std::size_t first = key.find('.');
    const std::size_t last = key.rfind('.');
    if (first == std::string_view::npos) return {std::string{key}};
    std::vector<std::string> path{std::string{key.substr(0, first)}};
    if (last > first) {
        std::string_view name = key.substr(first + 1, last - first - 1);
        if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
        path.emplace_back(name);
    }
    path.emplace_back(key.substr(last + 1));
    return path;
}

// The shell usually strips the quotes, so a value that is not a TOML string is also taken as a literal string.
SettingValue loose_value(std::string_view text) {
    SettingValue value;
    try {
        value = value_of(parse_toml("value = " + std::string{text}).at("value"));
    } catch (const toml::parse_error&) {
        value = {};
    }
    if (!value.text) value.text = text;
    return value;
}

}  // namespace

std::string WrittenSetting::key() const { return fmt::to_string(fmt::join(path, ".")); }

std::vector<WrittenSetting> read_settings_file(const std::filesystem::path& file, std::span<const Setting> known) {
    std::string bytes;
    try {
        bytes = read_file(file, max_settings_bytes);
        const std::optional<std::string_view> text = utf8_text(bytes);
        if (!text) throw ConfigError{fmt::format("{}: {}", file.string(), not_utf8)};
        return flatten(parse_toml(*text), file);
    } catch (const std::system_error& error) {
        throw ConfigError{error.what()};
    } catch (const toml::parse_error& error) {
        const std::vector<std::string_view> lines = split_lines(bytes);
        const std::size_t number = error.source().begin.line;
        const std::string_view line = number - 1 < lines.size() ? lines[number - 1] : "";
        throw ConfigError{fmt::format("{}:{}: {}", file.string(), number, explain(error, line, known))};
    }
}

WrittenSetting read_override(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos || assignment.find("://") < equals) {
        const std::string_view key = assignment.substr(0, assignment.find_first_of(" :"));  // the rest may be secret
        throw ConfigError{fmt::format("--set {}: write KEY=VALUE, as in room.bots=4", quote(key))};
    }
    const std::string_view value = assignment.substr(equals + 1);
    return {"command line", split_key(take_item(assignment, '=')), loose_value(value), quote(value)};
}

}  // namespace snake
