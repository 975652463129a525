#include "server/dedicated/word_file.hpp"

#include <fmt/core.h>
#include <boost/locale/encoding_utf.hpp>

#include "server/dedicated/config.hpp"
#include "shared/platform/files.hpp"

namespace snake {
namespace {

// Throws conversion_error.
std::string as_utf8(std::string_view bytes) {
    using boost::locale::conv::stop;
    using boost::locale::conv::utf_to_utf;
    const bool little_endian = bytes.starts_with("\xFF\xFE");
    if (!little_endian && !bytes.starts_with("\xFE\xFF")) return utf_to_utf<char>(std::string{bytes}, stop);
    std::u16string units;
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
        const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[second ? 1 : 0]); };
        units += static_cast<char16_t>((byte(little_endian) * 256) + byte(!little_endian));
    }
    return utf_to_utf<char>(units, stop);
}

WordList words_in_lines(std::string_view text, const std::string& file) {
    WordList words;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view written = text.substr(0, end);
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        const auto refuse = [&](std::string_view cause) {
            throw ConfigError{fmt::format("{}:{}: {}", file, number, cause)};
        };
        if (written.find('\0') != std::string_view::npos) refuse("this is not plain text; save the file as UTF-8");

        const std::string line = clean_text(written, max_chat_characters);  // which drops a byte order mark too
        if (line.empty() || line.starts_with('#')) continue;
        if (line.find_first_of(",;") < line.find_last_not_of(",; ")) refuse("write each word on a line of its own");
        if (!words.add(line))
            refuse(fmt::format("write one word, or a phrase of at most {}", WordList::most_words_in_entry));
    }
    return words;
}

}  // namespace

WordList read_word_file(const std::filesystem::path& path) {
    if (is_stream(path)) throw ConfigError{path.string() + " is a pipe or a device, and the list must be a file"};
    try {
        return words_in_lines(as_utf8(read_file(path, max_word_file_bytes)), path.string());
    } catch (const boost::locale::conv::conversion_error&) {
        throw ConfigError{path.string() + " is in an older encoding; save it as UTF-8"};
    } catch (const std::system_error& error) {
        throw ConfigError{error.what()};
    }
}

}  // namespace snake
