// What the web port decides about a request, apart from any socket: who is calling, whether they may play, and which
// of the page's files they get.
#pragma once

#include <filesystem>
#include <vector>

#include "shared/net/address.hpp"
#include "shared/platform/http/message.hpp"

namespace snake {

// The browser client's files, held in memory. A request can name only these, and never reaches the disk.
class Page {
public:
    static constexpr std::size_t most_files = 256;
    static constexpr std::size_t most_bytes = std::size_t{32} << 20U;

    // No page: every request is told how to build one.
    Page() = default;

    // Reads the folder's own files of known types: no links, hidden files or subfolders. Throws std::runtime_error if
    // they are unreadable or too many, or index.html is not among them.
    explicit Page(const std::filesystem::path& folder);

    [[nodiscard]] bool empty() const { return files_.empty(); }

    // The reply refers to this page's memory.
    [[nodiscard]] HttpReply answer(const HttpRequest& request) const;

private:
    struct File {
        std::string type;
        std::string content;
        std::string gzipped;
        std::string hash;
    };

    std::map<std::string, File> files_;  // by path
};

struct Site {
    Page page;
    std::string public_url;  // empty if there is none
    std::vector<Subnet> trusted_proxies;

    // True for our own page and for programs, which send no Origin. Otherwise any site could make its visitors join.
    [[nodiscard]] bool allows_origin(const HttpRequest& request) const;

    // The caller's address: that of the socket's other end, or the one that trusted proxies report.
    [[nodiscard]] Ip caller(Ip socket_peer, const HttpRequest& request) const;
};

}  // namespace snake
