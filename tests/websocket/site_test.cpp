// Addresses, the page's files, origins and proxies, with no socket.
#include "shared/platform/websocket/site.hpp"

#include <doctest/doctest.h>
#include <zlib.h>

#include "shared/platform/files.hpp"
#include "shared/platform/network.hpp"
#include "shared/platform/routes.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

std::string gunzip(std::string packed) {
    std::string text(100'000, '\0');
    z_stream stream{};
    REQUIRE(inflateInit2(&stream, MAX_WBITS + 16) == Z_OK);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(text.data());
    stream.avail_out = static_cast<uInt>(text.size());
    CHECK(inflate(&stream, Z_FINISH) == Z_STREAM_END);
    inflateEnd(&stream);
    return text.substr(0, stream.total_out);
}

TEST_CASE("an IPv6 address prints in its shortest form, and reads back") {
    for (const std::string text : {"::", "::1", "1::", "2001:db8::1:0:0:1", "2001:db8:0:1:1:1:1:1", "0:1:2:3:4:5:6:0",
                                   "1:0:0:2::3", "10:100::", "192.0.2.7"}) {
        CHECK(to_string(parse_ip(text).value()) == text);
    }
    CHECK(parse_ip("::ffff:127.0.0.1") == loopback_ip);
    CHECK(link_to({parse_ip("::1").value(), 7}) == "http://[::1]:7/");
    for (const char* text : {"", "1", "abcd", "1.2.3", "1.2.3.256", ":::", "[::1]"}) CHECK_FALSE(parse_ip(text));
}

TEST_CASE("a server's address may be IPv6") {
    CHECK(parse_address("[::1]:7") == ServerAddress{"::1", 7});
    CHECK(parse_address("2001:db8::7") == ServerAddress{"2001:db8::7"});
    CHECK(parse_address("http://[::1]/#room=a") == ServerAddress{"::1", 80, Via::any, "a"});
    for (const char* text : {"[::1", "::1]", "[::1]7", "[]:7", "[host]:7", "host:1:2", "192.0.2.7::7333x"}) {
        CHECK_THROWS_WITH(parse_address(text), doctest::Contains{"is not an address"});
    }
}

TEST_CASE("UDP gets a head start on WebSocket, unless the address chooses") {
    const auto routes_to = [](const char* address) { return find_routes(parse_address(address)); };
    const std::vector<Route> both = routes_to("http://127.0.0.1:7/");
    REQUIRE(both.size() == 2);
    CHECK((!both[0].tcp && both[1].tcp && both[0].delay < both[1].delay));
    for (const char* address : {"ws://127.0.0.1:7", "[::1]:7"}) {
        const std::vector<Route> routes = routes_to(address);
        CHECK((routes.size() == 1 && routes[0].tcp && routes[0].delay == Duration{}));
    }
    CHECK(routes_to("udp://127.0.0.1").size() == 1);
    CHECK_THROWS_WITH(routes_to("udp://[::1]"), doctest::Contains{"IPv4 only"});
}

TEST_CASE("the page is served compressed, with a policy, and cached by its content") {
    const TempFolder folder;
    const std::string module(50'000, 'w');
    write_file_atomically(folder / "index.html", "<p>snake");
    write_file_atomically(folder / "game.wasm", module);
    const Page page{folder.path()};

    const HttpReply index = page.answer({.path = "/"});
    CHECK(index.shared_body == "<p>snake");
    CHECK(index.headers.at("content-security-policy").starts_with("default-src 'none'"));

    HttpRequest request{.path = "/game.wasm", .headers = {{"accept-encoding", "br, GZIP;q=0.5"}}};
    const HttpReply packed = page.answer(request);
    CHECK(packed.type == "application/wasm");
    CHECK(packed.headers.at("content-encoding") == "gzip");
    CHECK(packed.shared_body.size() < 1000);
    CHECK(gunzip(std::string{packed.shared_body}) == module);
    CHECK(page.answer({.path = "/game.wasm", .headers = {{"accept-encoding", "gzip;q=0"}}}).shared_body == module);

    request.headers["if-none-match"] = "W/" + packed.headers.at("etag");
    CHECK(Page{folder.path()}.answer(request).status == HttpStatus::not_modified);
    write_file_atomically(folder / "game.wasm", module + "!");
    CHECK(Page{folder.path()}.answer(request).status == HttpStatus::ok);
}

TEST_CASE("the page lists its files, and a change to any gives all of them a new version") {
    const TempFolder folder;
    for (const char* name : {"index.html", "main.js", "server.key"}) write_file_atomically(folder / name, "x");
    const Page before{folder.path()};
    const HttpReply list = before.answer({.path = "/files.txt"});
    CHECK(list.shared_body == "index.html\nmain.js\n");
    CHECK(before.answer({.path = "/"}).headers.at("x-page-version") == list.headers.at("x-page-version"));
    write_file_atomically(folder / "main.js", "y");
    CHECK(Page{folder.path()}.answer({.path = "/"}).headers.at("x-page-version") != list.headers.at("x-page-version"));
}

TEST_CASE("only the page's own files are served") {
    const TempFolder folder;
    std::filesystem::create_directories(folder / "page/inner");
    CHECK_THROWS_WITH(Page{folder / "page"}, doctest::Contains{"no index.html"});
    for (const char* name :
         {"secret.txt", "page/index.html", "page/server.key", "page/.hidden.js", "page/inner/a.js"}) {
        write_file_atomically(folder / name, "x");
    }
    std::filesystem::create_symlink(folder / "secret.txt", folder / "page/link.txt");
    const Page page{folder / "page"};
    for (const char* target : {"/../secret.txt", "/%2e%2e/secret.txt", "/link.txt", "/server.key", "/.hidden.js",
                               "/inner/a.js", "/metrics", "/index.html%00", ""}) {
        HttpRequest request;
        request.set_target(target);
        CHECK_MESSAGE(page.answer(request).status == HttpStatus::not_found, target);
    }
    CHECK(page.answer({.method = "POST", .path = "/"}).status == HttpStatus::wrong_method);
    CHECK(holds(Page{}.answer({.path = "/"}).body, "./run build web"));
}

TEST_CASE("the page names its preview picture by a whole address, which no header can break out of") {
    const TempFolder folder;
    write_file_atomically(folder / "index.html", R"(<meta content="preview.png"><script>alert(1)</script>)");
    Site site{Page{folder.path()}};
    const auto index = [&](const HttpHeaders& headers) { return site.answer({.path = "/", .headers = headers}); };
    CHECK(holds(index({{"host", "192.0.2.7:7333"}}).body, R"("http://192.0.2.7:7333/preview.png")"));
    CHECK(holds(index({{"host", "a.example"}, {"x-forwarded-proto", "https"}}).body, "https://a.example/preview.png"));
    CHECK(holds(index({{"host", R"("><b>)"}}).body, R"("http://%22%3E%3Cb%3E/preview.png")"));
    for (const char* url : {"https://a.example/snake", "https://a.example/snake/#room=a"}) {
        site.public_url = url;
        CHECK(holds(index({{"host", "127.0.0.1"}}).body, R"("https://a.example/snake/preview.png")"));
    }
    CHECK(holds(index({}).headers.at("content-security-policy"),
                "'sha256-bhHHL3z2vDgxUt0W3dWQOrprscmda2Y5pLsLg4GF+pI='"));
}

TEST_CASE("a sub-path may reach the server whole or cut off, and a link that has lost its slash or its # is mended") {
    const TempFolder folder;
    write_file_atomically(folder / "index.html", "<p>snake");
    const Site site{Page{folder.path()}, "https://a.example/snake/"};
    const auto get = [&](const char* target) {
        HttpRequest request;
        request.set_target(target);
        return site.answer(request);
    };
    for (const char* target : {"/", "//", "/snake/", "/snake/index.html"}) CHECK(get(target).shared_body == "<p>snake");
    CHECK(get("/snakes/").status == HttpStatus::not_found);
    CHECK(site.local_path("/snake/play") == "/play");
    CHECK(get("/snake").headers.at("location") == "/snake/");
    CHECK(get("/%23party%3DBCDFGH").headers.at("location") == "./#party=BCDFGH");
    CHECK(get("/snake%23party=BCDFGH").headers.at("location") == "/snake/#party=BCDFGH");
    CHECK(get("//a.example/%23a%0D%0Ab:%20%C3%AB").headers.at("location") == "./#a%0D%0Ab:%20%C3%AB");
}

TEST_CASE("only our own page, or a program, may open a WebSocket") {
    const Site site{.public_url = "https://Snake.example.org:443/game/"};
    const auto allows = [&](const char* origin) {
        return site.allows_origin({.headers = {{"host", "192.0.2.7:7333"}, {"origin", origin}}});
    };
    CHECK(site.allows_origin({}));
    CHECK(allows("http://192.0.2.7:7333"));
    CHECK(allows("https://snake.example.org"));
    for (const char* origin :
         {"", "null", "http://192.0.2.7", "http://192.0.2.7:8000", "https://snake.example.org.example.net"}) {
        CHECK_FALSE_MESSAGE(allows(origin), origin);
    }
}

TEST_CASE("X-Forwarded-For is believed only as far as trusted proxies wrote it") {
    const Site site{.trusted_proxies = {parse_subnet("10.0.0.0/8").value()}};
    const auto caller = [&](const char* peer, const char* header) {
        return to_string(site.caller(parse_ip(peer).value(), {.headers = {{"x-forwarded-for", header}}}));
    };
    CHECK(caller("192.0.2.1", "192.0.2.9") == "192.0.2.1");
    CHECK(caller("10.0.0.1", "192.0.2.8, 192.0.2.9") == "192.0.2.9");
    CHECK(caller("10.0.0.1", "192.0.2.8, 192.0.2.9:4711, 10.0.0.2") == "192.0.2.9");
    CHECK(caller("10.0.0.1", "[2001:db8::9]:4711") == "2001:db8::9");
    CHECK(caller("10.0.0.1", "192.0.2.8, unknown") == "10.0.0.1");
    CHECK(caller("10.0.0.1", "") == "10.0.0.1");
}

}  // namespace
}  // namespace snake
