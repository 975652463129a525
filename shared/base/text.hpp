// Users' text: names, room names and chat. Limits count characters as a reader sees them, not bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snake {

inline constexpr std::size_t max_name_characters = 16;
inline constexpr std::size_t max_room_characters = 24;
inline constexpr std::size_t max_server_name_characters = 40;
inline constexpr std::size_t max_chat_characters = 200;

// Cleaned text never takes more bytes than this for each character of its limit.
inline constexpr std::size_t bytes_per_character = 8;
inline constexpr std::size_t max_name_bytes = max_name_characters * bytes_per_character;
inline constexpr std::size_t max_room_bytes = max_room_characters * bytes_per_character;
inline constexpr std::size_t max_server_name_bytes = max_server_name_characters * bytes_per_character;
inline constexpr std::size_t max_chat_bytes = max_chat_characters * bytes_per_character;
inline constexpr std::size_t max_password_bytes = 256;

// One line that is safe to show anywhere: NFC, without control, direction or invisible characters, with single
// spaces between words and at most 30 accents in a row, and cut to `limit` characters. Joiners and selectors stay
// where they change what is seen: in emoji, and in Arabic and Indic scripts. Text that is not UTF-8 gives an empty
// string.
std::string clean_text(std::string_view text, std::size_t limit);

std::size_t count_characters(std::string_view text);

// The text cut into characters as a reader sees them: Unicode's grapheme clusters. A byte that is not UTF-8 is one.
std::vector<std::string_view> split_characters(std::string_view text);

// Wraps users' text for use inside a sentence on screen, so that right-to-left text cannot reorder its neighbours.
inline constexpr std::string_view isolate_begin = "\u2068";
inline constexpr std::string_view isolate_end = "\u2069";
std::string isolate(std::string_view text);

// Far past any name or line of chat. Folding sorts each run of marks in quadratic time.
inline constexpr std::size_t max_folded_bytes = 4096;

// Equal for names that differ only in case, width, compatibility form or joiners. Longer text is left as it is.
std::string fold_text(std::string_view text);

// The text of a file that people write, without any byte order mark. None unless it is UTF-8.
std::optional<std::string_view> utf8_text(std::string_view file);
inline constexpr const char* not_utf8 = "this is not UTF-8 text; save it as UTF-8";

// A line ends in LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

// "1 player", "2 players".
std::string count_of(std::int64_t count, std::string_view noun);

// For the parts of a URL. A % that begins no escape stands for itself.
std::string percent_decode(std::string_view encoded);
std::string percent_encode(std::string_view text);

// The text in double quotes, with quotes, backslashes and anything unprintable escaped: for logs and errors.
std::string quote(std::string_view text);

}  // namespace snake
