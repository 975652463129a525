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

TEST_CASE("joiners stay where they shape the text") {
    for (const std::string name : {"👩\u200D🚀", "👩🏽\u200D🚀", "🏳\uFE0F\u200D🌈", "1\uFE0F\u20E3", "علی\u200Cرضا",
                                   "ශ්\u200Dරී", "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"}) {
        CHECK(clean_text(name, max_name_characters) == name);
    }
    CHECK(count_characters("👩\u200D🚀") == 1);
}

TEST_CASE("joiners go where they would only hide something") {
    CHECK(clean_text("\u200Da\u200Db\u200C\uFE0Fc", 20) == "abc");
    CHECK(clean_text("🐍\u200D", 20) == "🐍");
    CHECK(clean_text("علی\u200C\u200C\u200Cرضا", 20) == "علی\u200Cرضا");
    CHECK(clean_text("علی\u200Cرضا", 3) == "علی");
    CHECK(clean_text("🏴\U000E0068\U000E0069\U000E007F", 20) == "🏴");
    CHECK(clean_text(isolate("a"), 20) == "a");
    CHECK(fold_text("علی\u200Cرضا") == fold_text("علیرضا"));
}

TEST_CASE("an emoji is never cut in two") {
    const std::string family = "👨\u200D👩\u200D👧";
    CHECK(clean_text(family + family, 4) == family);
}

TEST_CASE("any text survives a link") {
    CHECK(percent_encode("a b&#é") == "a%20b%26%23%C3%A9");
    CHECK(percent_decode(percent_encode("100% 蛇")) == "100% 蛇");
}

TEST_CASE("folding equates case and width") { CHECK(fold_text("ＺOË") == fold_text("zoe\u0308")); }

TEST_CASE("quoted text cannot end its quotes or its line") {
    CHECK(quote("Zoë \"x\"\n\\") == R"("Zoë \"x\"\n\\")");
    CHECK(quote("\xff") == R"("\xff")");
}

}  // namespace snake
