#include "shared/base/text.hpp"

#include <doctest/doctest.h>

namespace snake {

TEST_CASE("names in any script are kept, and cut by characters") {
    for (const std::string name : {"Zoë", "Łukasz", "Привет", "蛇"}) CHECK(clean_text(name, 6) == name);
    CHECK(clean_text("Привет", 3) == "При");
    CHECK(clean_text("e\u0301e\u0301e\u0301", 2) == "éé");
    CHECK(count_characters("q\u0301蛇") == 2);
}

TEST_CASE("control, direction and invisible characters go, and spaces are tidied") {
    CHECK(clean_text(" a\r\n\tb\x1b\u202E\u202C\u200B\u3164c\u2028 ", 20) == "a bc");
    CHECK(clean_text(std::string{"a\0b", 3}, 20) == "ab");
    CHECK(clean_text("ok\xff\xfe", 20).empty());
    CHECK(clean_text("e\u200B\u0301", 20) == "é");
}

TEST_CASE("a pile of accents is cut short, and stays within the byte limit") {
    std::string pile = "q";
    for (int count = 0; count < 500; ++count) pile += "\u0301";
    CHECK(clean_text(pile + "z", max_chat_characters) == pile.substr(0, 1 + (30 * 2)) + "z");
    CHECK(clean_text(pile + pile + pile, max_name_characters).size() <= max_name_bytes);
}

TEST_CASE("folding equates case and width") { CHECK(fold_text("ＺOË") == fold_text("zoe\u0308")); }

TEST_CASE("quoted text cannot end its quotes or its line") {
    CHECK(quote("Zoë \"x\"\n\\") == R"("Zoë \"x\"\n\\")");
    CHECK(quote("\xff") == R"("\xff")");
}

}  // namespace snake
