// The server sends codes and numbers. These are the player's words for them.
#pragma once

#include "client/view/words/sentence.hpp"
#include "shared/protocol/notice.hpp"

namespace snake::view {

// Of a failure in this program. It holds the English for the log, and as `other` the player's words.
inline Notice notice_of(const Sentence& failure) {
    return {.code = NoticeCode::verbatim, .name = failure.in_english(), .other = tr(failure)};
}

inline std::string in_words(const Notice& notice) {
    if (notice.code == NoticeCode::verbatim) return notice.other.empty() ? notice.name : notice.other;
    const Wording wording = wording_of(notice.code);
    std::string sentence = trn(wording.one, wording.many.empty() ? wording.one : wording.many, notice.count,
                               {{"name", isolate(notice.name)}, {"other", isolate(notice.other)}});
    if (notice.host_reason.empty()) return sentence;
    return joined({sentence, in_words({NoticeCode::host_reason, notice.host_reason})}, " ");
}

// For where "Red team" does not fit.
inline std::string team_colour(std::size_t team) {
    return tr_name("team", std::array{"Red", "Blue", "Gold", "Violet"}.at(team % 4));
}

}  // namespace snake::view
