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

    // The reply refers to this page's memory. `link` is the page's folder as others reach it: chats show a preview
    // picture only if index.html gives its whole address.
    [[nodiscard]] HttpReply answer(const HttpRequest& request, const std::string& link = {}) const;

private:
    struct File {
        File(std::string content_type, std::string bytes);

        std::string type;
        std::string content;
        std::string gzipped;
        std::string hash;
    };

    // The reply refers to `file`.
    [[nodiscard]] HttpReply reply_with(const File& file, const HttpRequest& request) const;

    std::map<std::string, File> files_;  // by path
    std::string policy_;                 // the content security policy
    std::string version_;  // a hash of all the files. By it and /files.txt, the page's offline.js keeps a whole set.
};

struct Site {
    Page page;
    std::string public_url;  // empty if there is none
    std::vector<Subnet> trusted_proxies;

    // The path within the site. A proxy may leave the sub-path of `public_url` on it, or a slash too many.
    [[nodiscard]] std::string local_path(std::string_view path) const;

    // A file of the page, or a redirect that mends the link.
    [[nodiscard]] HttpReply answer(HttpRequest request) const;

    // The link for friends, which a page that was opened as localhost cannot know. Only this machine is told it.
    [[nodiscard]] HttpReply invitation(Address bind, Ip socket_peer, const HttpRequest& request) const;

    // True for our own page and for programs, which send no Origin. Otherwise any site could make its visitors join.
    [[nodiscard]] bool allows_origin(const HttpRequest& request) const;

    [[nodiscard]] bool trusts(Ip proxy) const;

    // The caller's address: that of the socket's other end, or the one that trusted proxies report.
    [[nodiscard]] Ip caller(Ip socket_peer, const HttpRequest& request) const;
};

}  // namespace snake
