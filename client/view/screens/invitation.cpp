#include "client/view/screens/invitation.hpp"

namespace snake::view {

std::string page_link(const App& app, const std::string& address, const std::string& public_url) {
    if (const std::string url = fold_text(public_url); url.starts_with("http://") || url.starts_with("https://"))
        return public_url + (public_url.ends_with('/') ? "" : "/");
    return app.platform().page_link(address);
}

Invitation invitation_to(const App& app, const Stay& stay) {
    const std::string room = stay.destination().room_name();
    const auto by_page = [&](const std::string& page, std::string explanation) {
        if (page.empty())
            return Invitation{.explanation =
                                  tr("This screen cannot tell the address at which others reach the server.")};
        const LinkView view = view_of(stay.role()) == LinkView::board ? LinkView::board : LinkView::pad;
        return Invitation{page + fragment_for(room), page + fragment_for(room, view), std::move(explanation)};
    };
    if (stay.server().hosted() == nullptr)
        return by_page(page_link(app, stay.server().address(), stay.client().welcome()->public_url), "");

    const HostStatus host = stay.server().hosted()->status();
    std::vector<std::string> others;
    for (const Address address : std::span{host.addresses}.subspan(1)) others.push_back(to_string(address));
    const std::string explanation =
        joined({host.news, others.empty() ? "" : tr("Also at {addresses}.", {{"addresses", joined(others)}})}, "\n");
    if (host.serves_page) return by_page(link_to(host.addresses.front()), explanation);
    return {to_string(host.addresses.front()), "", explanation};
}

void add_invitation(App& app, Page& page, const Stay& stay) {
    const Invitation invitation = invitation_to(app, stay);
    const HostedServer* host = stay.server().hosted();
    const bool by_code = host == nullptr && stay.party() != nullptr;
    const std::string where =
        invitation.link.empty() ? "" : tr("Friends can join at\n{link}", {{"link", invitation.link}});
    const std::string code =
        by_code ? tr("Or on this server with the party code {code}.", {{"code", stay.party()->code}}) : "";
    page.text = joined({joined({page.text, where}, " "), invitation.explanation, code}, "\n");
    page.qr_link = invitation.qr_link;
    if (app.platform().takes_link && app.platform().takes_link() && stay.client().welcome()->public_url.empty())
        page.rows.push_back(row_to(app, tr("SERVER ADDRESS"), tr("Type it once, for the link and its QR code."),
                                   [&app] { return address_screen(app); }));
    if (invitation.link.empty()) return;
    if (const auto& share = app.platform().share_link)
        page.rows.push_back({.label = tr("SHARE LINK"), .activate = [share, link = invitation.link] { share(link); }});
    page.rows.push_back({.label = invitation.qr_link.empty() ? tr("COPY ADDRESS") : tr("COPY LINK"),
                         .activate = [&app, link = invitation.link] { app.copy(link); }});
    if (host == nullptr) return;
    const bool open = host->status().wants_internet;
    page.rows.push_back({.label = tr("OPEN TO THE INTERNET"),
                         .value = on_or_off(open),
                         .hint = tr("Asks your router to let friends in from anywhere, until you leave."),
                         .adjust = [host, open](int /*step*/) { host->open_to_internet(!open); }});
}

ScreenPtr address_screen(App& app) {
    const Question question{
        tr("SERVER ADDRESS"),
        tr("The address of the server's machine on your network, as its network settings show it. It is remembered."),
        tr("ADDRESS"), "", max_address_characters};
    return question_screen(app, question, [&app](MenuScreen& menu, const std::string& typed) {
        app.platform().set_link(typed) ? menu.back()
                                       : app.notify("Others cannot open that. Type one such as 192.168.1.20.");
    });
}

ScreenPtr invitation_screen(App& app, const Stay& stay) {
    return menu_screen(app, [&app, &stay](MenuScreen& menu) {
        Page shown{tr("INVITE")};
        add_invitation(app, shown, stay);
        shown.rows.push_back(menu.back_row());
        return shown;
    });
}

}  // namespace snake::view
