#include "server/dedicated/word_file.hpp"

#include <regex>

#include <fmt/core.h>

#include "server/dedicated/config.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/http/message.hpp"

namespace snake {
namespace {

// The word or phrase on a line, or nothing. Throws std::invalid_argument where the line could mean two things.
std::string entry_on(std::string line) {
    static const std::regex comment_or_bullet{R"((^|[ ,])#.*|^[ ,]*(\(?\d+[.)](?!\d)|[-*+][ ,]|•|◦|▪|●|○|■|➢|·|–|—))"};
    static const std::regex number{R"([\d."]+)"};
    static const std::regex number_at_an_end{R"(\d[\d.]* .*|.* \d+)"};
    std::ranges::replace_if(line, [](char sign) { return sign == '\t' || sign == ';'; }, ',');
    line = fold_text(clean_text(line, 2 * max_chat_characters));
    if (line.size() > 1 && line[0] == '#' && line[1] >= '0' && line[1] <= '9')
        throw std::invalid_argument{"remove the number or, if this is a remark, put a space after the #"};
    line = std::regex_replace(line, comment_or_bullet, "");
    if (count_characters(line) > max_chat_characters)
        throw std::invalid_argument{fmt::format("a line may have {} characters", max_chat_characters)};

    std::vector<std::string> cells;
    for (std::string_view rest = line; !rest.empty();) cells.emplace_back(take_item(rest, ','));
    std::erase(cells, "");
    if (cells.empty()) return "";
    if (cells.size() > 1) std::erase_if(cells, [](const std::string& cell) { return std::regex_match(cell, number); });
    if (cells.size() != 1) throw std::invalid_argument{"write each word on a line of its own"};
    if (std::regex_match(cells.front(), number_at_an_end)) {
        throw std::invalid_argument{
            "remove the number or, if it is part of the phrase, the space beside it: area51 blocks \"area 51\" too"};
    }
    return cells.front();
}

}  // namespace

WordList read_word_file(const std::filesystem::path& path) {
    if (is_stream(path)) throw ConfigError{path.string() + " is a pipe or a device, and the list must be a file"};
    WordList words;
    int number = 0;
    try {
        const std::string bytes = read_file(path, max_word_file_bytes);
        const std::optional<std::string_view> text = utf8_text(bytes);
        if (!text) throw ConfigError{fmt::format("{}: {}", path.string(), not_utf8)};
        for (const std::string_view line : split_lines(*text)) {
            ++number;
            const std::string entry = entry_on(std::string{line});
            if (!entry.empty() && !words.add(entry)) throw std::invalid_argument{WordList::flaw_of(entry)};
        }
    } catch (const std::invalid_argument& error) {
        throw ConfigError{fmt::format("{}:{}: {}", path.string(), number, error.what())};
    }
    return words;
}

}  // namespace snake
