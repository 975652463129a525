#include "client/view/stay/fetch.hpp"

namespace snake::view {

Fetch::Fetch(App& app, Destination destination, std::variant<AskScores, std::string> question)
    : app_{&app}, destination_{std::move(destination)}, question_{std::move(question)} {
    if (destination_.local) {
        routes_.push_back(destination_.local->route);
    } else {
        lookup_ = app.platform().find_routes(destination_.address);
    }
}

void Fetch::update(Time now) {
    if (done_) return;
    try {
        if (is_ready(lookup_)) routes_ = lookup_.get();
        if (!enquiry_ && !routes_.empty() && now >= ask_at_) ask(now);
    } catch (const std::exception& error) {
        failure_ = Ending{.kind = Ending::Kind::no_answer, .text = error.what()};
    }
    if (enquiry_) {
        enquiry_->advance(now);
        failure_ = enquiry_->failure();
    }
    if (failure_ && failure_->reason == Reason::too_fast) {  // as when a whole class asks from one address
        ask_at_ = now + std::chrono::seconds{2};
        enquiry_.reset();
        failure_.reset();
    }
    const bool answered = scores() != nullptr || replay() != nullptr;
    if (answered && !destination_.local) remember_server();
    done_ = answered || failure_;
}

void Fetch::ask(Time now) {
    JoinOptions options{.identity = app_->profile().identity(), .join = {.token = random_bytes<Token>()}};
    if (!destination_.local) {
        const std::string address = canonical_address(destination_.address);
        if (destination_.password.empty()) destination_.password = app_->visit().passwords[address];
        options.known_key = app_->profile().history().key_of(address);
    }
    options.join.password = destination_.password;
    enquiry_ = std::make_unique<Enquiry>(std::move(options), routes_, question_, now);
}

void Fetch::remember_server() {
    const KnownServer server{canonical_address(destination_.address), *enquiry_->server_key()};
    app_->visit().passwords[server.address] = destination_.password;
    if (!app_->profile().history().key_of(server.address))
        app_->profile().change_history([&](PlayerHistory& history) { history.note_server(server); });
}

}  // namespace snake::view
