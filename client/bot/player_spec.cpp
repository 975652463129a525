#include "client/bot/player_spec.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "shared/net/address.hpp"
#include "shared/platform/http/message.hpp"

namespace snake {
namespace {

constexpr std::string_view word_blanks = " \t\r\n";
constexpr std::string_view http_scheme = "http://";

[[noreturn]] void refuse_player(std::string_view text, std::string_view cause) {
    throw std::invalid_argument{fmt::format("The player {} {}.", quote(text), cause)};
}

// Quotes work as in a POSIX shell, and so do backslashes where they do not part a path. Nothing is expanded.
CommandWords split_words(std::string_view text) {
    CommandWords words;
    bool in_word = false;
    char open_quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool blank = open_quote == 0 && word_blanks.find(letter) != std::string_view::npos;
        if (!std::exchange(in_word, !blank) && !blank) words.emplace_back();
        if (blank) continue;
        const bool escapes = letter == '\\' && std::filesystem::path::preferred_separator != '\\' &&
                             at + 1 < text.size() &&
                             (open_quote == 0 || (open_quote == '"' && text.find_first_of("\"\\$`", at + 1) == at + 1));
        if (escapes) {
            words.back() += text[++at];
        } else if (open_quote == 0 ? letter == '"' || letter == '\'' : letter == open_quote) {
            open_quote = open_quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    if (open_quote != 0) refuse_player(text, "has a quote that is not closed");
    return words;
}

// Removes the text from the first `mark` on, and returns it.
std::string cut_from(std::string_view& text, char mark) {
    const std::string_view rest = text.substr(std::min(text.size(), text.find(mark)));
    text.remove_suffix(rest.size());
    return std::string{rest};
}

BattlesnakeUrl parse_url(std::string_view text) {
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter <= ' ' || letter > '~'; }))
        refuse_player(text, "has a space or another character that a URL must percent-encode");
    std::string_view rest = text.substr(http_scheme.size());
    BattlesnakeUrl url;
    cut_from(rest, '#');
    url.query = cut_from(rest, '?');
    url.path = cut_from(rest, '/');
    while (url.path.ends_with('/')) url.path.pop_back();
    url.authority = rest;
    const bool has_port = rest.find(':') != std::string_view::npos && !rest.ends_with(']');
    const ServerAddress server = parse_address(has_port ? url.authority : url.authority + ":80");
    url.host = server.host;
    url.port = server.port;
    return url;
}

// The script's name if there is one, since "python3" tells no two players apart.
std::string name_from(const CommandWords& words) {
    const auto is_file = [](const std::string& word) {
        return !word.starts_with('-') && word.find(' ') == std::string::npos &&
               word.find_first_of("./") != std::string::npos;
    };
    const auto is_script = [&](const std::string& word) {
        const std::size_t dot = word.find_last_of("./");
        return is_file(word) && word[dot] == '.' && !ascii_lower(word).ends_with(".exe") &&
               word.find_first_not_of("0123456789", dot + 1) != std::string::npos;
    };
    auto found = std::ranges::find_if(words, is_script);
    if (found == words.end()) found = std::ranges::find_if(words, is_file);
    std::string_view name = found != words.end() ? *found : words.front();
    name.remove_prefix(name.find_last_of("/\\") + 1);
    return std::string{name.substr(0, name.rfind('.'))};
}

PlayerSpec parse_unnamed(std::string_view text) {
    CommandWords words = split_words(text);
    if (words.empty()) refuse_player(text, "is empty");
    const std::string lower = ascii_lower(words.front());
    for (const Strength strength : all_strengths) {
        if (words.size() == 1 && lower == name_of(strength)) return {lower, strength};
    }
    if (lower.starts_with("https://"))
        refuse_player(text, "needs TLS, which snake-bot lacks. Run the Battlesnake here, or a proxy to it");
    if (lower.starts_with(http_scheme)) {
        text.remove_prefix(text.find_first_not_of(word_blanks));
        const BattlesnakeUrl url = parse_url(text.substr(0, text.find_last_not_of(word_blanks) + 1));
        return {url.authority, url};
    }
    return {name_from(words), std::move(words)};
}

}  // namespace

PlayerSpec parse_player(std::string_view text) {
    const std::size_t end = text.find_first_of("=/: ");
    const bool named = end != std::string_view::npos && text[end] == '=';
    PlayerSpec spec = parse_unnamed(named ? text.substr(end + 1) : text);
    spec.name = clean_text(named ? text.substr(0, end) : spec.name, max_name_characters);
    if (named && (spec.name.empty() || count_characters(text.substr(0, end)) > max_name_characters))
        refuse_player(text, fmt::format("needs a name of 1 to {} characters before its =", max_name_characters));
    if (spec.name.empty()) spec.name = "player";
    return spec;
}

std::vector<PlayerSpec> parse_players(const std::vector<std::string>& texts) {
    std::vector<PlayerSpec> specs;
    std::set<std::string> taken;
    for (const std::string& text : texts) {
        PlayerSpec& spec = specs.emplace_back(parse_player(text));
        const std::string wanted = spec.name;
        for (int number = 2; !taken.insert(fold_text(spec.name)).second; ++number) {
            const std::string suffix = fmt::format(" {}", number);
            spec.name = clean_text(wanted, max_name_characters - suffix.size()) + suffix;
        }
    }
    return specs;
}

}  // namespace snake
