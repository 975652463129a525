#include "client/view/stay/fetch.hpp"

#include "client/view/words/notice.hpp"

namespace snake::view {

Fetch::Fetch(Device& device, GameServer server, std::variant<AskScores, std::string> question)
    : device_{&device},
      server_{std::move(server)},
      question_{std::move(question)},
      lookup_{routes_to(device, server_)} {}

void Fetch::update(Time now) {
    if (answered() || failure_) return;
    try {
        if (is_ready(lookup_)) routes_ = lookup_.get();
        if (!enquiry_ && !routes_.empty() && now >= ask_at_)
            enquiry_ = std::make_unique<Enquiry>(credentials_for(*device_, server_), routes_, question_, now);
    } catch (const std::exception& error) {
        failure_ = Ending{Ending::Kind::no_answer, notice_of(sentence_of(error))};
    }
    if (enquiry_) {
        enquiry_->advance(now);
        failure_ = enquiry_->failure();
    }
    if (failure_ && failure_->reason() == Reason::too_fast) {  // as when a whole class asks from one address
        ask_at_ = now + std::chrono::seconds{2};
        enquiry_.reset();
        failure_.reset();
    }
    if (answered()) remember_server(*device_, server_, *enquiry_->server_key());
}

}  // namespace snake::view
