// The game's port number as one Transport: ENet on UDP, and on TCP the page and WebSocket.
#pragma once

#include <filesystem>

#include "shared/net/multiplexer.hpp"
#include "shared/platform/websocket/web_port.hpp"

namespace snake {

struct WebSettings {
    bool enabled = true;
    std::string root;        // the page's folder; empty for none
    std::string public_url;  // empty for none
    std::vector<Subnet> trusted_proxies;

    bool operator==(const WebSettings&) const = default;
};

// The folder of the page that was built with this program, lies beside it as `web`, or was installed with it as
// share/glitch-snake/INSTALLED_NAME. Empty if there is none.
std::string find_page(std::string_view installed_name);

class GamePort final : public Multiplexer {
public:
    // Port 0 picks a free one. Throws std::system_error naming the address if UDP cannot be had. Trouble with TCP or
    // the page is not thrown: see `web_problem`.
    GamePort(Address bind, const WebSettings& web, const WebWarning& warn = {});

    [[nodiscard]] Address address() const { return address_; }
    [[nodiscard]] int receive_buffer_bytes() const { return receive_buffer_bytes_; }

    [[nodiscard]] bool serves_web() const { return serves_web_; }
    [[nodiscard]] bool has_page() const { return has_page_; }

    // Why TCP or the page is not served as asked; empty if all is well.
    [[nodiscard]] const std::string& web_problem() const { return web_problem_; }

    // What to send to friends, best first: the public URL, or else a link for each network. None without TCP.
    [[nodiscard]] std::vector<std::string> links() const;

private:
    // False if the TCP port cannot be had.
    bool open_web(const WebSettings& web, const WebWarning& warn);

    Address address_;
    int receive_buffer_bytes_ = 0;
    bool serves_web_ = false;
    bool has_page_ = false;
    std::string web_problem_;
    std::string public_url_;
};

}  // namespace snake
