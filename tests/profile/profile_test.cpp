#include "client/profile/profile.hpp"

#include <doctest/doctest.h>

#include "client/profile/saved_session.hpp"
#include "shared/base/date.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/temp_folder.hpp"

using namespace snake;

namespace {

const std::filesystem::path source_folder{SNAKE_SOURCE_DIR};
constexpr Address some_server{loopback_ip, 7333};

std::string content_of(const std::filesystem::path& file) { return read_file(file, 1U << 20U); }
Profile profile_in(const TempFolder& folder) { return Profile{{folder.path(), folder.path()}}; }

}  // namespace

TEST_CASE("the daily streak goes by the player's own calendar") {
    const auto day = [](int number) { return Day{std::chrono::year{2026} / 3 / number}; };
    // In Sydney, at 8 in the morning and 8 at night by turns: UTC skips a board, and then repeats one.
    DailyRecord record = DailyRecord{}.after(day(1), day(2), 10).after(day(3), day(3), 20).after(day(3), day(4), 5);
    CHECK(record == DailyRecord{day(3), 20, 3, day(4)});
    record = record.after(day(4), day(4), 7);
    CHECK(record == DailyRecord{day(4), 7, 3, day(4)});

    const DailyRecord released{day(1), 10, 6};
    CHECK(released.after(day(3), day(3), 0).streak == 7);
    CHECK(released.after(day(4), day(4), 0).streak == 1);
}

TEST_CASE("the daily streak grows on the next day, ends after a gap, and is saved") {
    const Day first = std::chrono::year{2026} / 2 / 28;
    const Day second = first + std::chrono::days{1};
    const DailyRecord record =
        DailyRecord{}.after(first, first, 50).after(second, second, 30).after(second, second, 20);
    CHECK(record == DailyRecord{second, 30, 2, second});
    const Day fourth = second + std::chrono::days{2};
    CHECK(record.after(fourth, fourth, 5).streak == 1);
    CHECK(format_day(second) == "2026-03-01");

    const TempFolder folder;
    write_file_atomically(folder / "journal.toml", to_toml(PlayerHistory{.daily = record}));
    CHECK(read_history(folder / "journal.toml").daily == record);
}

TEST_CASE("config/client.toml is the default settings, as the game writes them") {
    CHECK(content_of(source_folder / "config/client.toml") == to_toml(ClientSettings{}));
    CHECK(read_settings(source_folder / "config/client.toml") == ClientSettings{});
}

TEST_CASE("a change is on disk at once, and any name survives") {
    const TempFolder folder;
    Profile profile = profile_in(folder);
    for (const std::string name : {"Zoë", "Łukasz", "Привет", "蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇", R"(a"b\c'#=[x])"}) {
        profile.change_settings([&](ClientSettings& settings) {
            settings.name = name;
            settings.bindings.bind("\\", Control::chat);
        });
        CHECK(profile_in(folder).settings() == profile.settings());
        CHECK(profile_in(folder).settings().name == name);
    }
}

// On Windows, making a link takes an administrator.
TEST_CASE("saving through a symbolic link writes its target, and keeps the link" *
          doctest::skip(std::filesystem::path::preferred_separator != '/')) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "dotfiles");
    write_file_atomically(folder / "dotfiles/snake.toml", "[sound]\nvolume = 30\n");
    std::filesystem::create_symlink("dotfiles/snake.toml", folder / "client.toml");
    profile_in(folder).change_settings([](ClientSettings& settings) { settings.muted = true; });
    CHECK(std::filesystem::is_symlink(folder / "client.toml"));
    CHECK(read_settings(folder / "dotfiles/snake.toml") == ClientSettings{.volume = 30, .muted = true});
}

TEST_CASE("a dotted key of 200 kB is refused in every file") {
    std::string key = "a";
    while (key.size() < 200'000) key += ".a";
    for (const char* name : {"client.toml", "journal.toml"}) {
        const TempFolder folder;
        write_file_atomically(folder / name, key + " = 1\n");
        const std::vector<std::string> problems = profile_in(folder).take_problems();
        REQUIRE(problems.size() == 1);
        CHECK(problems[0].find(":1: a key may have at most") != std::string::npos);
    }
}

TEST_CASE("two windows keep each other's changes, and share one identity") {
    const TempFolder folder;
    Profile one = profile_in(folder);
    Profile other = profile_in(folder);
    one.change_settings([](ClientSettings& settings) { settings.volume = 10; });
    other.change_settings([](ClientSettings& settings) { settings.muted = true; });
    one.change_history([](PlayerHistory& history) { history.note_score(Mode::arena, 90); });
    other.change_history([](PlayerHistory& history) { history.note_score(Mode::arena, 40); });

    const Profile later = profile_in(folder);
    CHECK(later.settings().volume == 10);
    CHECK(later.settings().muted);
    CHECK(later.history().hi_score(Mode::arena) == 90);
    CHECK(one.identity().public_key == other.identity().public_key);
}

TEST_CASE("a file saved on Windows reads the same") {
    const TempFolder folder;
    write_file_atomically(folder / "client.toml", "\xEF\xBB\xBF[sound]\r\nvolume = 30\r\n");
    CHECK(read_settings(folder / "client.toml") == ClientSettings{.volume = 30});
}

TEST_CASE("a word is a choice in any case") {
    const TempFolder folder;
    write_file_atomically(folder / "client.toml", "[solo]\nmode = \"TRON\"\nbots = \"Hard\"\n");
    CHECK(read_settings(folder / "client.toml") == ClientSettings{.mode = Mode::tron, .bots = Strength::hard});
}

TEST_CASE("in a file of the first format, only what is at its old default takes the new one") {
    const TempFolder folder;
    const std::string old_choices =
        "[player]\nname = \"player\"\n[controls]\nup = [\"W\", \"Up\", \"PadUp\"]\n"
        "left = [\"Q\"]\nmenu = [\"Escape\", \"Pad7\"]\npause = [\"P\", \"Pad9\"]\n";
    using Keys = std::vector<std::string>;
    write_file_atomically(folder / "client.toml", "format = 1\n" + old_choices);
    const ClientSettings migrated = read_settings(folder / "client.toml");
    CHECK(migrated.name.empty());
    CHECK(migrated.bindings.keys(Control::up) == Keys{"Up", "KeyW", "PadUp"});
    CHECK(migrated.bindings.keys(Control::menu) == Keys{"Escape", "PadStart"});
    CHECK(migrated.bindings.keys(Control::left) == Keys{"Q"});
    CHECK(migrated.bindings.keys(Control::pause) == Keys{"P", "Pad9"});

    write_file_atomically(folder / "client.toml", "format = 2\n" + old_choices);
    const ClientSettings chosen = read_settings(folder / "client.toml");
    CHECK(chosen.name == "player");
    CHECK(chosen.bindings.keys(Control::menu) == Keys{"Escape", "Pad7"});
}

TEST_CASE("settings of the second format open") {
    ClientSettings expected{.name = "علی\u200Cرضا", .window_width = 1500, .window_height = 900};
    expected.bindings.bind("KeyI", Control::up);
    expected.bindings.bind("PadY", Control::mute);
    CHECK(read_settings(source_folder / "tests/fixtures/profile-2/client.toml") == expected);
}

TEST_CASE("a damaged file is reported once with its line, and kept") {
    const std::vector<std::array<std::string, 3>> cases{
        {"client.toml", "[sound\n", "client.toml:1:"},
        {"client.toml", "[sound]\nvolume = 101\n", ":2: sound.volume must be a whole number from 0 to 100"},
        {"client.toml", "[sound]\nvolume = \"7\"\n", ":2: sound.volume must be"},
        {"client.toml", "[sound]\n\nvolum = 1\n", R"(:3: there is no setting "sound.volum")"},
        {"client.toml", "volume = 1\n", R"(there is no section "volume")"},
        {"client.toml", "[picture]\nglitches = \"some\"\n", R"(one of "off", "mild", "full")"},
        {"client.toml", "[player]\nname = \"12345678901234567\"\n", "0 to 16 characters"},
        {"client.toml", "[controls]\nup = [\"Upp\"]\n", R"("Upp" is none)"},
        {"client.toml", "[controls]\nup = [\"X\"]\ndown = [\"X\"]\n", "bound twice"},
        {"client.toml", "format = 5\n", "reads formats up to 4"},
        {"journal.toml", "[[servers]]\naddress = \"a:1\"\nkey = \"12\"\n", "64 hex digits"},
    };
    for (const auto& damaged : cases) {
        const TempFolder folder;
        write_file_atomically(folder / damaged[0], damaged[1]);
        Profile profile = profile_in(folder);
        profile.change_settings([](ClientSettings& settings) { settings.volume = 20; });
        profile.change_history([](PlayerHistory& history) { history.note_score(Mode::tron, 5); });

        const std::vector<std::string> problems = profile.take_problems();
        REQUIRE(problems.size() == 1);
        CHECK_MESSAGE(problems[0].find(damaged[2]) != std::string::npos, problems[0]);
        CHECK(profile.take_problems().empty());
        CHECK(content_of(folder / damaged[0]) == damaged[1]);
        CHECK(profile.settings().volume == 20);
    }
}

TEST_CASE("a seat's token passes to the next window only when its own is gone") {
    const TempFolder folder;
    std::optional<SavedSession> first{std::in_place, folder.path(), some_server, ""};
    std::optional<SavedSession> second{std::in_place, folder.path(), some_server, ""};
    REQUIRE(first->save({5, 1}, "arena"));
    REQUIRE(second->save({6, 2}, "our den"));
    const Token token = second->token();
    CHECK(first->token() != token);
    CHECK_FALSE(SavedSession(folder.path(), some_server, "").earlier_session());

    first->clear();
    first.reset();
    second.reset();
    CHECK(SavedSession(folder.path(), some_server, "").token() == token);
    CHECK(SavedSession(folder.path(), some_server, "our den").earlier_session() == SessionId{6, 2});
    CHECK(SavedSession(folder.path(), some_server, "tron").token() != token);
    CHECK(SavedSession(folder.path(), {loopback_ip, 7334}, "").token() != token);
}

TEST_CASE("a profile of the first format opens") {
    const TempFolder folder;
    std::filesystem::copy(source_folder / "tests/fixtures/profile-1", folder.path(),
                          std::filesystem::copy_options::recursive);
    Profile profile = profile_in(folder);
    CHECK(profile.take_problems().empty());

    ClientSettings expected{.name = "Zoë 蛇",
                            .volume = 40,
                            .glitches = GlitchStrength::mild,
                            .scale = 4,
                            .touch_pad = true,
                            .mode = Mode::tron,
                            .bots = Strength::hard};
    expected.bindings.unbind("KeyW");  // this control was changed, so it stays as it was
    for (const char* key : {"Up", "W", "PadUp", "I"}) expected.bindings.bind(key, Control::up);
    CHECK(profile.settings() == expected);
    CHECK(to_hex(profile.identity().secret_key).starts_with("0001020304"));
    CHECK(profile.history().hi_score(Mode::daily) == 412);
    CHECK(profile.history().key_of("snake.example:7333").value().front() == 0xAB);

    const SavedSession saved{profile.seats_folder(), some_server, ""};
    CHECK(to_hex(saved.token()) == "00112233445566778899aabbccddeeff");
    CHECK(saved.earlier_session() == SessionId{1234567890123, 42});
}
