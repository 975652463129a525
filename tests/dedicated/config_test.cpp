#include "server/dedicated/config.hpp"

#include <sys/stat.h>

#include <set>
#include <sstream>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "server/dedicated/settings_text.hpp"
#include "shared/platform/files.hpp"
#include "tests/dedicated/live_server.hpp"

namespace snake {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view shipped_settings = SNAKE_SOURCE_DIR "/config/server.toml";

Config config_from(const std::string& toml, const Words& overrides = {}) {
    const TempFolder folder;
    write_file_atomically(folder / "server.toml", toml);
    return load_config({folder / "server.toml", overrides});
}

std::string mistakes_in(const std::string& toml, const Words& overrides = {}) {
    try {
        config_from(toml, overrides);
    } catch (const ConfigError& error) {
        return error.what();
    }
    return "none";
}

TEST_CASE("config/server.toml lists every setting, with its default and a comment") {
    Config defaults;
    CHECK(load_config({shipped_settings}) == defaults);

    std::set<std::string> known;
    std::set<std::string> listed;
    for (const Setting& setting : settings_of(defaults)) known.insert(setting.key);
    for (const WrittenSetting& written : read_settings_file(shipped_settings, {})) listed.insert(written.key());
    CHECK(listed == known);

    std::istringstream lines{read_file(shipped_settings, max_settings_bytes)};
    std::string previous;
    std::ptrdiff_t marked_for_restart = 0;
    for (std::string line; std::getline(lines, line); previous = line) {
        if (line.starts_with('#') || !holds(line, " = ")) continue;
        CHECK_MESSAGE(previous.starts_with("# "), line);
        marked_for_restart += previous.ends_with("(restart)") ? 1 : 0;
    }
    CHECK(marked_for_restart == std::ranges::count_if(settings_of(defaults), &Setting::needs_restart));
}

TEST_CASE("the settings file that the second release shipped still gives the defaults") {
    CHECK(load_config({SNAKE_SOURCE_DIR "/tests/fixtures/party-server-2/server.toml"}) == Config{});
}

TEST_CASE("every setting reaches its own field") {
    const Config config = config_from(R"(
        server = {name = "Zoë's", password = "pw", bind = "127.0.0.2", port = 1, max_players = 2, per_address = 3, max_rooms = 4, upnp = true, parties = false}
        web = {enabled = false, root = "/page", public_url = "https://a.example/", trusted_proxies = ["127.0.0.1"]}
        lag = {wait_ticks = 5, suspensions = 6, seat_seconds = 7, last_look = false}
        http = {bind = "127.0.0.3", port = 8}
        log.level = "warning"
        replays.max_megabytes = 9
        agones.empty_seconds = 10
        [room]
        mode = "tron"
        seats = 11
        bots = 12
        bot_strength = "hard"
        width = 23
        height = 24
        round_seconds = 15
        hunger_seconds = 16
        respawn_seconds = 17
        bug_percent = 18
        portal_percent = 19
        teams = 3
        pickups = true
        speed = "Fast"
        min_players = 4
        wins = 5
        ranked = false
        seed = 0)");
    const RoomSettings room{.setup = {Mode::tron, 23, 24, 11, 15s, 16s, 17s, 18, 19, 3, true},
                            .bots = 12,
                            .bot_strength = Strength::hard,
                            .seed = 0,
                            .speed = Speed::fast,
                            .min_players = 4,
                            .wins = 5,
                            .ranked = false};
    CHECK(config == Config{{.name = "Zoë's",
                            .password = "pw",
                            .public_url = "https://a.example/",
                            .max_players = 2,
                            .per_address = 3,
                            .max_rooms = 4,
                            .parties = false,
                            .lag = {5, 6, 7s, false},
                            .room = room},
                           {ipv4(0x7F000002), 1},
                           ipv4(0x7F000003),
                           8,
                           Severity::warning,
                           9U << 20U,
                           10s,
                           true,
                           {false, "/page", "https://a.example/", {Subnet{loopback_ip}}}});
}

// 30x20, with one wall.
std::string map_text(std::size_t wall = 0, const std::string& line_end = "\n") {
    std::string text;
    for (int row = 0; row < 20; ++row) text += std::string(30, '.') + line_end;
    text[wall] = '#';
    return text;
}

TEST_CASE("a map is a built-in one, or a file that is looked for beside the settings") {
    const TempFolder folder;
    const Map& built_in = built_in_maps().front();
    write_file_atomically(folder / "Our yard.txt", map_text(0, "\r\n"));
    write_file_atomically(folder / "server.toml",
                          "room.map = 'Our yard.txt'\nrooms.same.bots = 1\nrooms.open.map = 'None'\n");
    const ConfigSources sources{folder / "server.toml", {"rooms.other.map=" + built_in.name}};
    const Config config = load_config(sources);
    CHECK(config.server.room.map == read_map("Our yard", map_text()));
    CHECK(config.server.rooms.at("same").map == config.server.room.map);
    CHECK(config.server.rooms.at("other").map == built_in);
    CHECK_FALSE(config.server.rooms.at("open").map);
    CHECK(holds(describe(config), "rooms.same.map = " + quote((folder / "Our yard.txt").string())));

    write_file_atomically(folder / "Our yard.txt", map_text(5));
    CHECK(merge_reload(config, load_config(sources)).applied == Words{"room.map", "rooms.same.map"});
}

TEST_CASE("a map that cannot be used is refused with its file, line and cause") {
    const TempFolder folder;
    const std::string file = folder / "yard.txt";
    const auto mistakes = [&] { return mistakes_in("\nroom.map = '" + file + "'"); };
    CHECK(holds(mistakes(), "the built-in maps are " + quote(built_in_maps().front().name)));
    write_file_atomically(file, map_text() + "...\n");
    CHECK(holds(mistakes(), "server.toml:2: room.map: " + file + ":21: this row is 3 wide, and the first is 30"));
    write_file_atomically(file, "");
    CHECK(holds(mistakes(), file + ": it has no rows"));
    CHECK(holds(mistakes_in("room.map = 7"), "room.map must be the quoted name of a built-in map"));
}

TEST_CASE("a pipe is refused as a map, and as the settings of a reload") {
    const TempFolder folder;
    REQUIRE(::mkfifo((folder / "pipe").c_str(), S_IRWXU) == 0);
    CHECK(holds(mistakes_in("", {"room.map=" + (folder / "pipe").string()}), "a map must be a file"));

    write_file_atomically(folder / "server.toml", "");
    LiveServer server{folder.path(), {"--config", folder / "server.toml"}};
    std::filesystem::rename(folder / "pipe", folder / "server.toml");
    CHECK(holds(server.admin({"reload"}).output, "cannot be read again"));
}

TEST_CASE("maps of one name in different folders are numbered") {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "old");
    write_file_atomically(folder / "pit.txt", map_text());
    write_file_atomically(folder / "old/Pit.txt", map_text(5));
    write_file_atomically(folder / "server.toml",
                          "rooms.a.map = 'pit.txt'\nrooms.b.map = 'old/Pit.txt'\nrooms.c.map = 'pit.txt'\n");
    const auto rooms = load_config({folder / "server.toml"}).server.rooms;
    CHECK(rooms.at("a").map->name == "pit");
    CHECK(rooms.at("b").map->name == "Pit 2");
    CHECK(rooms.at("c").map->name == "pit");
}

TEST_CASE("a word under a megabyte of accents is refused without being sorted") {
    std::string word = "a";
    while (word.size() < 1'000'000) word += "\u0301\u0316";
    REQUIRE((fold_text(word) == word));
    for (const std::string key : {"room.map", "room.mode"}) {
        CHECK(mistakes_in(fmt::format("{} = '{}'", key, word)).find(":1: " + key) != std::string::npos);
    }
}

TEST_CASE("the rooms are given web.public_url, and keep it through a reload") {
    const Config running = config_from("web.public_url = 'https://snake.example.org/'");
    CHECK(running.server.public_url == "https://snake.example.org/");
    CHECK(merge_reload(running, config_from("")).config == running);
}

TEST_CASE("a cup has rounds and a rotation of modes and maps") {
    const TempFolder folder;
    write_file_atomically(folder / "a:b.txt", map_text());
    write_file_atomically(folder / "server.toml",
                          "room.rounds = 5\nroom.rotation = ['Arena', 'tron: yard', 'survival:a:b.txt']");
    const ConfigSources sources{folder / "server.toml"};
    const Config config = load_config(sources);
    CHECK(config.server.room.rounds == 5);
    CHECK(config.server.room.rotation == std::vector<RotationEntry>{{Mode::arena},
                                                                    {Mode::tron, *map_named(built_in_maps(), "yard")},
                                                                    {Mode::survival, read_map("a:b", map_text())}});
    CHECK(holds(describe(config), R"(room.rotation = ["arena", "tron:yard", "survival:/)"));
    write_file_atomically(folder / "a:b.txt", map_text(5));
    CHECK(merge_reload(config, load_config(sources)).applied == Words{"room.rotation"});
    CHECK(config_from("", {"room.rotation=arena, tron"}).server.room.rotation.size() == 2);

    CHECK(holds(mistakes_in("room.rounds = 3\nroom.wins = 2"), ":1: room.rounds and wins cannot both be set"));
    CHECK(holds(mistakes_in("room.wins = 2\nrooms.cup.rounds = 3"), ":2: rooms.cup.rounds and wins"));
    CHECK(holds(mistakes_in("room.rotation = ['daily']"), R"("daily" cannot be in a rotation)"));
    CHECK(holds(mistakes_in("room.rotation = ['tron:nowhere']"), "the built-in maps are"));
    CHECK(holds(mistakes_in("room.rotation = [1]"), "room.rotation must be a list of at most 99"));
    CHECK(
        holds(mistakes_in("[room]\nseats = 300\nmin_players = 300\nrotation = ['tron:yard']"), "min_players must be"));
}

TEST_CASE("a room that could never be played as written is refused, but daily ignores those settings") {
    CHECK(holds(mistakes_in("room.teams = 1"), "room.teams must be 0 for none, or a whole number from 2 to 4, not 1"));
    CHECK(holds(mistakes_in("room.teams = 4\nroom.seats = 3"), "room.teams must be at most the room's 3 seats, not 4"));
    CHECK(holds(mistakes_in("room.min_players = 3\nrooms.duel.seats = 2"),
                "server.toml:2: rooms.duel.min_players must be at most the room's 2 seats, not 3"));
    CHECK(holds(mistakes_in("[rooms.'Party=BCDFGH']"), "must not begin with"));
    CHECK(mistakes_in("room = {min_players = 3, teams = 2}\nrooms.today.mode = 'daily'") == "none");
}

TEST_CASE("a listed room starts from [room], wherever that stands") {
    const Config config = config_from("[rooms.plain]\n[rooms.\"v1.5 蛇\"]\nbots = 1\n[room]\nbots = 9\n",
                                      {"room.seats=4", "rooms.v1.5 蛇.mode=tron"});
    REQUIRE(config.server.rooms.size() == 2);
    CHECK(config.server.rooms.at("plain") == config.server.room);
    const RoomSettings& other = config.server.rooms.at("v1.5 蛇");
    CHECK(other.bots == 1);
    CHECK(other.setup.seats == 4);
    CHECK(other.setup.mode == Mode::tron);
}

TEST_CASE("--set wins over the file, and takes a text with or without quotes") {
    const Config config =
        config_from("room.bots = 1\nhttp.port = 80",
                    {"room.bots=2", "room.bots = 3", "server.password=1234", "server.name=\"A=B\"", "http.port=off"});
    CHECK(config.server.room.bots == 3);
    CHECK(config.server.password == "1234");
    CHECK(config.server.name == "A=B");
    CHECK_FALSE(config.http_port);
}

TEST_CASE("a file saved on Windows reads the same") {
    CHECK(config_from("\xEF\xBB\xBF[server]\r\nname = \"Łukasz\"\r\n\r\n") == config_from("server.name = \"Łukasz\""));
}

TEST_CASE("a mistake is named with its file, line and key, and what is allowed") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[server]\n\nmax_player = 3",
         R"(server.toml:3: unknown setting "server.max_player"; did you mean server.max_players?)"},
        {"[server]\nbots = 3", "did you mean room.bots?"},
        {"[rooms.a]\nseets = 3", "did you mean rooms.a.seats?"},
        {"[sever]", R"(server.toml:1: unknown table "sever"; did you mean [server]?)"},
        {"[rooms]\nbots = 1", "server.toml:2: a listed room is a table of its own"},
        {"[room]\nseats = \"8\"",
         R"(server.toml:2: room.seats must be a whole number from 1 to 1024, not the text "8")"},
        {"room.seats = 0", "from 1 to 1024, not 0"},
        {"room.seats = 2.5", "not 2.5"},
        {"room.seats = true", "not true"},
        {"room.seats = [1]", "not a list"},
        {"server.max_players = 4001", "from 1 to 4000"},
        {"room.width = 19", R"(from 20 to 1024, or "auto", not 19)"},
        {"room.mode = \"ctf\"", R"(one of "arena", "survival", "tron", "daily", "paint", "hill")"},
        {"[room]\nmode = arena", R"(mode must be one of "arena")"},
        {"[room]\nbots = 1\nbots = 2", "server.toml:3: this is not valid TOML"},
        {"[server]\rpassword = ''\r", "server.toml:1: this is not valid TOML: "},
        {"server.bind = \"::1\"", "an IPv4 address"},
        {"server.upnp = 1", "must be true or false"},
        {"web.public_url = 'snake.example.org'", "must be a link"},
        {"web.trusted_proxies = ['proxy']", "a list of addresses or ranges"},
        {"web.trusted_proxies = [1]", "a list of addresses or ranges"},
        {"server.name = \"" + std::string(41, 'x') + "\"", "1 to 40 characters"},
        {"[room]\nseats = 99\nwidth = 20\nheight = 20",
         "server.toml:2: room.seats must be at most 25 on a board of 20x20"},
        {"[rooms.a]\n[rooms.A]", "server.toml:2: the room \"A\" must differ by more than case"},
        {R"([rooms."a\nb"])", R"(the room "a\nb" must have a name)"},
    };
    for (const auto& one : cases) {
        const std::string mistakes = mistakes_in(one.first);
        CHECK_MESSAGE(holds(mistakes, one.second), mistakes);
    }
    CHECK(holds(mistakes_in("", {"room.bots"}), "KEY=VALUE"));
    CHECK(holds(mistakes_in("", {"room.bots=many"}), "room.bots must be a whole number"));
}

TEST_CASE("a room's name is limited in characters, and in the bytes that the wire takes") {
    const auto room_of = [](std::string_view character, std::size_t count) {
        std::string name;
        for (; count > 0; --count) name += character;
        return "[rooms.'" + name + "']";
    };
    CHECK(mistakes_in(room_of("🐍", 24)) == "none");
    CHECK(holds(mistakes_in(room_of("🐍", 25)), "must have a name of 1 to 24"));

    const std::string_view syllable = "\u1112\u1161\u11AB";  // 한 in its three parts: one character of nine bytes
    CHECK(mistakes_in(room_of(syllable, 21)) == "none");
    CHECK(holds(mistakes_in(room_of(syllable, 22)), "at most 192 bytes"));
}

TEST_CASE("words are taken in any case") {
    CHECK(config_from("room = {mode = 'TRON', bot_strength = 'Hard', width = 'AUTO'}",
                      {"log.level=WARNING", "server.upnp=True"}) ==
          config_from("room = {mode = 'tron', bot_strength = 'hard'}", {"log.level=warning", "server.upnp=true"}));
}

TEST_CASE("trusted proxies are a list, or one text with commas") {
    const Config config = config_from("web.trusted_proxies = ['::1', '10.1.2.3/8']");
    CHECK(config == config_from("", {"web.trusted_proxies=::1, 10.0.0.0/8"}));
    CHECK(holds(describe(config), R"(web.trusted_proxies = ["::1", "10.0.0.0/8"])"));
}

TEST_CASE("a key of very many parts is refused wherever it stands, and dots elsewhere are not") {
    std::string key = "a";
    std::string quoted_key = "'#'";
    for (int part = 0; part < 100'000; ++part) {
        key += ".a";
        quoted_key += R"( . "=")";
    }
    for (const std::string& toml : {key + " = 1", "[" + key + "]", "[[" + key + "]]", "x = {" + key + " = 1}",
                                    quoted_key + " = 1", R"(x = {y = """\""""", )" + key + " = 1}"}) {
        CHECK(
            holds(mistakes_in("\n" + toml), "server.toml:2: this is not valid TOML: a key may have at most 16 parts"));
    }
    CHECK(holds(mistakes_in("", {"room.bots={" + key + " = 1}"}), "room.bots must be a whole number"));
    CHECK(holds(mistakes_in("x = " + std::string(100'000, '[')), "not valid TOML"));

    std::string nested = "x = ";
    for (int level = 0; level < 250; ++level) nested += "{" + key.substr(0, 31) + " = ";
    CHECK(holds(mistakes_in(nested + "1" + std::string(250, '}')), "server.toml:1"));

    const std::string dots(40, '.');
    CHECK(config_from("# it's" + dots + "\nserver.name = '" + dots + "'").server.name == dots);
}

TEST_CASE("all mistakes are reported at once") {
    CHECK(std::ranges::count(mistakes_in("a = 1\nroom.bots = -1\nlag.wait_ticks = 'x'"), '\n') == 2);
}

TEST_CASE("no error and no listing shows a password") {
    for (const char* toml : {"server.password = trustno1", "server.password = 7357007", "server.pasword = 'trustno1'",
                             "server.password = 'trustno1", "server.password = ['trustno1']"}) {
        const std::string mistakes = mistakes_in(toml);
        CHECK(holds(mistakes, "server.toml:1"));
        CHECK_FALSE_MESSAGE((holds(mistakes, "trus") || holds(mistakes, "7357007")), mistakes);
    }
    CHECK(holds(describe(config_from("server.password = 'trustno1'")), "server.password = (hidden)\n"));
}

TEST_CASE("the blocked words are read as people save them, and a reload sees them change") {
    using namespace std::string_literals;
    const TempFolder folder;
    write_file_atomically(folder / "server.toml", "server.blocked_words = 'words.txt'");
    const auto config_with = [&](const std::string& content) {
        write_file_atomically(folder / "words.txt", content);
        return load_config({folder / "server.toml"});
    };
    const Config clean = config_with("newt\nмох\n");
    CHECK(clean.server.blocked_words.found_in("МОХ"));
    for (const std::string& saved :
         {"\xEF\xBB\xBF# mine\r\n  Newt \r\n\r\nмох"s, "newt,\rмох\t\r"s, "newt  # added on Monday, by me\nмох\t# too"s,
          "1. newt\n2) мох"s, "- newt\n•\tмох"s, "○ newt\n■ мох"s, "newt\t12\n\"мох\";3"s, "1\tnewt!\n2.\tмох."s})
        CHECK(config_with(saved) == clean);
    CHECK(merge_reload(clean, config_with("toad")).applied == Words{"server.blocked_words"});

    const auto mistake_in = [&](const std::string& content) {
        write_file_atomically(folder / "words.txt", content);
        return mistakes_in("", {"server.blocked_words=" + (folder / "words.txt").string()});
    };
    for (const char* line : {"f***",          "newt*",           "f---",     "f…",      "n?wt",     "newt/frog",
                             "newt (noun)",   "newt - a lizard", "newt#old", "newt 12", "1 newt",   "newt\tfrog",
                             "newt，frog",    "newt // old",     "...",      "a. newt", "ii. newt", "1.1 newt",
                             "newt—a lizard", "newt. a lizard",  "#1 newt",  "★ newt"})
        CHECK_MESSAGE(holds(mistake_in("toad\n"s + line), "words.txt:2: "), std::string{line});
    CHECK(holds(mistake_in("toad\r\nnewt, frog"), "words.txt:2: write each word on a line of its own"));
    CHECK(holds(mistakes_in("server.blocked_words = 'nowhere.txt'"), "nowhere.txt"));
}

TEST_CASE("a blocked word is found without its strokes, and one with signs only with them") {
    WordList words;
    for (const char* entry : {"lodz", "smørrebrød", "a$$", "s&m", "bad egg", "g-spot"}) words.add(entry);
    for (const char* text : {"Łódź", "SMORREBROD", "you A$$!", "S&M", "bad$egg", "G spot"})
        CHECK_MESSAGE(words.found_in(text), std::string{text});
    for (const char* text : {"what a game", "it's M", "a $5 game"})
        CHECK_FALSE_MESSAGE(words.found_in(text), std::string{text});
}

TEST_CASE("settings, maps and word lists that are not UTF-8 are refused alike") {
    using namespace std::string_literals;
    const TempFolder folder;
    const std::string file = (folder / "saved").string();
    for (const std::string& bytes : {"# caf\xE9\n"s, "\xFF\xFE#\0\n\0"s, "\xFE\xFF\0#\0\n"s, "#\0\n\0"s}) {
        write_file_atomically(file, bytes);
        for (const std::string& mistakes : {mistakes_in(bytes), mistakes_in("", {"room.map=" + file}),
                                            mistakes_in("", {"server.blocked_words=" + file})})
            CHECK_MESSAGE(holds(mistakes, ": this is not UTF-8 text; save it as UTF-8"), mistakes);
    }
}

TEST_CASE("a reload applies what can change and keeps the rest") {
    const Config running = config_from("[rooms.old]");
    const std::string wanted = "server = {name = 'New', port = 9, max_players = 500}\n[rooms.new]";
    const Reloaded reloaded = merge_reload(running, config_from(wanted));
    CHECK(reloaded.applied == Words{"server.name", "server.max_players", "rooms.new", "rooms.old"});
    CHECK(reloaded.need_restart == Words{"server.port"});
    CHECK(reloaded.config == config_from("server = {name = 'New', max_players = 500}\n[rooms.new]"));
}

}  // namespace
}  // namespace snake
