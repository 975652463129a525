#include "client/view/screens/invitation.hpp"

namespace snake::view {
namespace {

std::string room_link(const std::string& page, const std::string& room) { return page + "#room=" + percent_encode(room); }

}  // namespace

Invitation invitation_to(const HostStatus& host, const std::string& room) {
    const auto link_at = [&](Address address) {
        return host.serves_page ? room_link("http://" + to_string(address) + "/", room) : to_string(address);
    };
    Invitation invitation{link_at(host.addresses.front()), host.serves_page, host.news};
    std::string others;
    for (const Address address : std::span{host.addresses}.subspan(1)) {
        others += (others.empty() ? "Also at " : ", ") + to_string(address);
    }
    if (!others.empty()) invitation.explanation += (host.news.empty() ? "" : "\n") + others + ".";
    return invitation;
}

Invitation invitation_to(const App& app, OnlineGame& online) {
    const Destination& destination = online.destination();
    const std::string& room = online.client()->welcome()->room;
    if (destination.local) return invitation_to(destination.local->status(), room);
    if (app.platform().browser) return {room_link(app.platform().browser->link, room), true};

    const std::string address = canonical_address(destination.address);
    if (online.client()->protocol() == 1) return {address, false, "This server is too old to have a page."};
    return {room_link("http://" + address + "/", room), true};
}

void add_invitation(App& app, Page& page, const Invitation& invitation, int row_index) {
    page.text += (page.text.empty() ? "" : "\n") + invitation.link;
    if (!invitation.explanation.empty()) page.text += "\n" + invitation.explanation;
    if (invitation.opens_page) page.qr_link = invitation.link;
    const auto copy = [&app, link = invitation.link] {
        app.platform().copy_text(link);
        app.notify("Copied " + link);
    };
    page.rows.insert(page.rows.begin() + row_index,
                     {.label = invitation.opens_page ? "COPY LINK" : "COPY ADDRESS", .activate = copy});
}

Row internet_row(bool open, std::function<void(bool)> set) {
    return {.label = "OPEN TO THE INTERNET",
            .value = open ? "on" : "off",
            .hint = "Asks your router to let friends in from anywhere, until you leave.",
            .adjust = [open, set = std::move(set)](int /*step*/) { set(!open); }};
}

}  // namespace snake::view
