#include "client/netcode/enquiry.hpp"

namespace snake {
namespace {

JoinOptions as_enquirer(JoinOptions options) {
    options.join.role = Role::enquirer;
    return options;
}

}  // namespace

Enquiry::Enquiry(JoinOptions options, const std::vector<Route>& routes, std::variant<AskScores, std::string> question,
                 Time now)
    : question_{std::move(question)},
      session_{as_enquirer(std::move(options)), routes,
               [this](Channel /*channel*/, const ServerMessage& message) { receive(message); }, stats_, now},
      now_{now} {}

void Enquiry::advance(Time now) {
    now_ = now;
    if (heard_at_) session_.acknowledged(true);  // no input is acked here, so silence is judged by `patience`
    session_.poll(now);
    if (heard_at_ && now - *heard_at_ > patience) fail({NoticeCode::stopped_answering, session_.server_name()});
    if (heard_at_ && now >= next_input_) {  // or the server would hang up while a part crosses a slow link
        next_input_ = now + std::chrono::seconds{1};
        session_.send(Channel::unreliable, Input{++inputs_});
    }
    if (ask_at_ && now >= *ask_at_) {
        ask_at_.reset();
        const auto* name = std::get_if<std::string>(&question_);
        session_.send(Channel::reliable,
                      name != nullptr ? ClientMessage{AskReplay{*name, static_cast<std::uint32_t>(replay_.size())}}
                                      : ClientMessage{std::get<AskScores>(question_)});
    }
    session_.flush();
}

void Enquiry::receive(const ServerMessage& message) {
    if (const auto* welcome = std::get_if<Welcome>(&message)) {
        public_url_ = clean_text(welcome->public_url, max_link_bytes);
        ask_at_ = heard_at_ = now_;
        const auto* name = std::get_if<std::string>(&question_);
        if (name != nullptr && name->size() > max_replay_name_bytes) fail({NoticeCode::replay_gone});
    } else if (const auto* part = std::get_if<ReplayPart>(&message)) {
        receive_part(*part);
    } else if (const auto* scores = std::get_if<Scores>(&message)) {
        scores_ = *scores;
        for (ScoreRow& row : scores_->rows) row.name = clean_text(row.name, max_name_characters);
        session_.leave({});
    }
}

void Enquiry::receive_part(const ReplayPart& part) {
    using Status = ReplayPart::Status;
    constexpr std::chrono::milliseconds between_parts{100};  // which keeps within the server's rate of requests
    if (part.asked.offset != replay_.size()) return;
    heard_at_ = now_;
    ask_at_ = now_ + (part.status == Status::busy ? std::chrono::seconds{1} : between_parts);
    if (part.status == Status::busy) return;
    if (part.status == Status::withheld) return fail({NoticeCode::replay_withheld});
    if (part.status == Status::too_large || part.size > max_fetched_replay_bytes)
        return fail({NoticeCode::replay_too_large});
    if (part.status == Status::gone || part.bytes.empty()) return fail({NoticeCode::replay_gone});
    size_ = size_.value_or(part.size);
    replay_.insert(replay_.end(), part.bytes.begin(), part.bytes.end());
    if (replay_.size() < *size_) return;
    replay_.resize(*size_);
    session_.leave({});
}

double Enquiry::progress() const {
    return size_ > 0 ? static_cast<double>(replay_.size()) / static_cast<double>(*size_) : 0;
}

std::optional<Ending> Enquiry::failure() const {
    return scores_ || replay() != nullptr ? std::nullopt : session_.ending();
}

}  // namespace snake
