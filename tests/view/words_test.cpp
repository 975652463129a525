// Whole sentences with named placeholders.
#include <doctest/doctest.h>

#include "client/view/words/notice.hpp"

namespace snake::view {

TEST_CASE("a sentence takes its placeholders by name, in any order and as often as it likes") {
    const std::vector<Placeholder> people{{"name", "Zoë"}, {"other", "Kaa"}, {"times", 3}};
    CHECK(tr("{name} ran into {other}", people) == "Zoë ran into Kaa");
    CHECK(tr("{other}, {other}! {times}x {name}", people) == "Kaa, Kaa! 3x Zoë");
    CHECK(trn("{count} win for {name}", "{count} wins for {name}", 1, people) == "1 win for Zoë");
    CHECK(trn("{count} win", "{count} wins", 0) == "0 wins");
}

TEST_CASE("braces in a name, and those of a faulty sentence, are shown as they are") {
    CHECK(tr("{name} met {other}", {{"name", "{other}"}, {"other", "}{"}}) == "{other} met }{");
    CHECK(tr("name} {nmae} {} {{name}} {name", {{"name", "Zoë"}}) == "name} {nmae} {} {Zoë} {name");
}

TEST_CASE("every code of the server has its words, with nothing left to fill in") {
    for (int code = 0; code <= static_cast<int>(last_of(NoticeCode{})); ++code) {
        const std::string said = in_words({static_cast<NoticeCode>(code), "Zoë", 2, "Kaa"});
        CHECK_MESSAGE((!said.empty() && said.find('{') == std::string::npos), code);
    }
    CHECK(in_words({.code = NoticeCode::banned_days, .count = 1, .host_reason = "{count}"}) ==
          "You are banned from this server for 1 day. The host's reason: " + isolate("{count}"));
}

}  // namespace snake::view
