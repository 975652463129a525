#include "client/view/screens/invitation.hpp"

namespace snake::view {
namespace {

class InvitationScreen : public MenuScreen {
public:
    InvitationScreen(App& app, OnlineGame& online) : MenuScreen{app}, online_{&online} {}

private:
    Page page() override {
        Page shown{"INVITE", "Friends can join at", {back_row()}};
        add_invitation(app(), shown, *online_, 0);
        return shown;
    }

    OnlineGame* online_;
};

Invitation invitation_to(const HostStatus& host, const std::string& room) {
    const auto link_at = [&](Address address) {
        return host.serves_page ? link_to(address) + fragment_for(room) : to_string(address);
    };
    Invitation invitation{link_at(host.addresses.front()), host.serves_page, host.news};
    std::string others;
    for (const Address address : std::span{host.addresses}.subspan(1)) {
        others += (others.empty() ? "Also at " : ", ") + to_string(address);
    }
    if (!others.empty()) invitation.explanation += (host.news.empty() ? "" : "\n") + others + ".";
    return invitation;
}

void add_invitation(App& app, Page& page, const Invitation& invitation, int row_index) {
    page.text += (page.text.empty() ? "" : "\n") + invitation.link;
    if (!invitation.explanation.empty()) page.text += "\n" + invitation.explanation;
    if (invitation.opens_page) page.qr_link = invitation.link;
    const auto copy = [&app, link = invitation.link] { app.copy(link); };
    page.rows.insert(page.rows.begin() + row_index,
                     {.label = invitation.opens_page ? "COPY LINK" : "COPY ADDRESS", .activate = copy});
    if (!app.platform().share_link) return;
    const auto share = [&app, link = invitation.link] { app.platform().share_link(link); };
    page.rows.insert(page.rows.begin() + row_index, {.label = "SHARE LINK", .activate = share});
}

Row internet_row(bool open, std::function<void(bool)> set) {
    return {.label = "OPEN TO THE INTERNET",
            .value = open ? "on" : "off",
            .hint = "Asks your router to let friends in from anywhere, until you leave.",
            .adjust = [open, set = std::move(set)](int /*step*/) { set(!open); }};
}

}  // namespace

std::string page_link(const App& app, const std::string& address, const std::string& public_url) {
    if (const std::string url = fold_text(public_url); url.starts_with("http://") || url.starts_with("https://"))
        return public_url + (public_url.ends_with('/') ? "" : "/");
    return app.platform().home ? app.platform().home->link : "http://" + canonical_address(address) + "/";
}

Invitation invitation_to(const App& app, OnlineGame& online) {
    const Destination& destination = online.destination();
    const Welcome welcome = online.present_welcome();
    if (destination.local) return invitation_to(destination.local->status(), welcome.room);
    if (online.client()->protocol() == oldest_protocol)
        return {canonical_address(destination.address), false, "This server is too old to have a page."};
    return {page_link(app, destination.address, welcome.public_url) + fragment_for(welcome.room), true};
}

void add_invitation(App& app, Page& page, OnlineGame& online, int row_index) {
    add_invitation(app, page, invitation_to(app, online), row_index);
    if (const std::optional<LocalServer>& server = online.destination().local) {
        page.rows.insert(page.rows.begin() + row_index + 1,
                         internet_row(server->status().wants_internet, server->open_to_internet));
    } else if (online.party() != nullptr) {
        page.text += "\nOr on this server with the party code " + online.party()->code + ".";
    }
}

ScreenPtr invitation_screen(App& app, OnlineGame& online) { return std::make_unique<InvitationScreen>(app, online); }

}  // namespace snake::view
