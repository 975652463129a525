#include "server/runtime/game_port.hpp"

#include "shared/platform/enet/udp_listener.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"

namespace snake {

std::string find_page(std::string_view installed_name) {
    const std::filesystem::path prefix = program_folder().parent_path();
    std::error_code unreadable;
    std::vector folders{program_folder() / "web", prefix / "share/glitch-snake" / installed_name};
    if (std::filesystem::exists(prefix / "CMakeCache.txt", unreadable)) {  // it is build/, or a folder in build/
        folders = {prefix / "web", prefix.parent_path() / "web"};
    }
    for (const std::filesystem::path& folder : folders) {
        if (std::filesystem::exists(folder / "index.html", unreadable)) return folder.string();
    }
    return {};
}

GamePort::GamePort(Address bind, const WebSettings& web, const WebWarning& warn) : public_url_{web.public_url} {
    // The port that the kernel picks for UDP may be in use for TCP.
    for (int tries_left = bind.port == 0 ? 8 : 0;; --tries_left) {
        auto udp = std::make_unique<UdpListener>(bind);
        address_ = udp->address();
        receive_buffer_bytes_ = udp->receive_buffer_bytes();
        serves_web_ = web.enabled && open_web(web, warn);
        if (web.enabled && !serves_web_ && tries_left > 0) continue;
        add(std::move(udp));
        return;
    }
}

bool GamePort::open_web(const WebSettings& web, const WebWarning& warn) {
    Site site{.public_url = web.public_url, .trusted_proxies = web.trusted_proxies};
    web_problem_.clear();
    try {
        if (!web.root.empty()) site.page = Page{web.root};
    } catch (const std::runtime_error& error) {
        web_problem_ = error.what();
    }
    const bool page_read = !site.page.empty();
    try {
        add(serve_web(address_, std::move(site), warn));
    } catch (const std::system_error& error) {
        web_problem_ = error.what();
        return false;
    }
    has_page_ = page_read;
    return true;
}

std::vector<std::string> GamePort::links() const {
    if (!serves_web_) return {};
    if (!public_url_.empty()) return {public_url_};
    std::vector<std::string> links;
    for (const Address address : reachable_addresses(address_)) links.push_back(link_to(address));
    return links;
}

}  // namespace snake
