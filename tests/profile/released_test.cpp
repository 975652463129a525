// Profiles as each release wrote them. Every later version must open them, so never make them anew.
#include <doctest/doctest.h>

#include "client/profile/profile.hpp"
#include "client/profile/saved_session.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {

TEST_CASE("a whole profile of the second release opens, and is all there after it has been saved again") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/full-profile-2", folder.path(),
                          std::filesystem::copy_options::recursive);
    ClientSettings expected{.name = "Zoë 蛇",
                            .companion_names = {"Bo", "Çem", "Дина"},
                            .volume = 40,
                            .muted = true,
                            .glitches = GlitchStrength::off,
                            .scale = 3,
                            .frame_rate = 144,
                            .full_screen = true,
                            .window_width = 1500,
                            .window_height = 900,
                            .touch_pad = true,
                            .mode = Mode::daily,
                            .bots = Strength::easy,
                            .search_address = "192.0.2.255:7400",
                            .host_ip = loopback_ip,
                            .host_port = 7400};
    expected.bindings.bind("KeyI", Control::up);

    for (const bool saved_again : {false, true}) {
        CAPTURE(saved_again);
        Profile profile{{folder.path(), folder.path()}};
        CHECK(profile.settings() == expected);
        CHECK(to_hex(profile.identity().secret_key).starts_with("7455966f7e19"));
        const PlayerHistory& history = profile.history();
        CHECK(history.hi_scores ==
              std::map<Mode, std::uint32_t>{
                  {Mode::arena, 100}, {Mode::survival, 101}, {Mode::tron, 102}, {Mode::daily, 103}});
        CHECK(history.daily == DailyRecord{std::chrono::year{2026} / 12 / 27, 412, 5});
        CHECK(history.servers.size() == 2);
        CHECK(history.key_of("snake.example:7333").value().front() == 0xAB);

        const Address server{loopback_ip, 7333};
        const SavedSession party{profile.seats_folder(), server, "party=BCDFGH"};
        CHECK(to_hex(party.token()) == "409d015cf7d411ab1fc129027da14eb6");
        CHECK(party.earlier_session() == SessionId{1234567890123, 42});
        CHECK(SavedSession(profile.seats_folder(), server, "our den").earlier_session() ==
              SessionId{1234567890123, 43});

        profile.change_settings([](ClientSettings& settings) { settings.volume = 40; });
        profile.change_history([](PlayerHistory& saved) { saved.note_score(Mode::arena, 1); });
        CHECK(profile.take_problems().empty());
    }
}

TEST_CASE("a profile of the third release opens with its colours, theme, hints, streak and companions") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/profile-3", folder.path(),
                          std::filesystem::copy_options::recursive);
    ClientSettings expected{.name = "Zoë 蛇",
                            .companion_names = {"Bo", "Çem", "Дина"},
                            .colours = {ColourId{7}, std::nullopt, ColourId{0}, ColourId{11}},
                            .volume = 40,
                            .theme = Theme::night};
    expected.bindings.bind("KeyI", Control::up);

    Profile profile{{folder.path(), folder.path()}};
    CHECK(profile.settings() == expected);
    CHECK(to_hex(profile.identity().secret_key).starts_with("d7b54a6d0284"));
    const PlayerHistory& history = profile.history();
    CHECK(history.hints == std::set<std::string>{"portal", "steering"});
    CHECK(history.daily == DailyRecord{std::chrono::year{2026} / 12 / 29, 412, 5, std::chrono::year{2026} / 12 / 30});
    CHECK(history.key_of("snake.example:7333/snake/").value().front() == 0xAB);
    CHECK(SavedSession(profile.seats_folder(), {loopback_ip, 7333}, "party=BCDFGH").earlier_session());
    CHECK(profile.take_problems().empty());
}

TEST_CASE("a profile of the fourth release opens with its language, guards, medals and ghost, and keeps them") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/profile-4", folder.path(),
                          std::filesystem::copy_options::recursive);
    ClientSettings expected{.name = "Zoë 蛇",
                            .language = "pt-BR",
                            .companion_names = {"Bo", "Çem", "Дина"},
                            .guards = {GuardLevel::full, GuardLevel::off, GuardLevel::automatic, GuardLevel::full},
                            .two_buttons = true,
                            .mode = Mode::hill};
    expected.bindings.bind("KeyI", Control::up);
    const auto december = [](int day) { return Day{std::chrono::year{2026} / 12 / day}; };

    for (const bool saved_again : {false, true}) {
        CAPTURE(saved_again);
        Profile profile{{folder.path(), folder.path()}};
        CHECK(profile.settings() == expected);
        CHECK(to_hex(profile.identity().secret_key).starts_with("0738eb635984"));
        const PlayerHistory& history = profile.history();
        CHECK(history.hints == std::set<std::string>{"portal", "steering"});
        CHECK(history.hi_scores ==
              std::map<Mode, std::uint32_t>{{Mode::daily, 412}, {Mode::paint, 230}, {Mode::hill, 57}});
        CHECK(history.daily == DailyRecord{december(31), 20, 4, std::chrono::year{2027} / 1 / 1});
        CHECK(history.last_daily_score == 7);
        CHECK(history.medals == std::map<Day, Medal>{{december(28), Medal::gold},
                                                     {december(29), Medal::silver},
                                                     {december(30), Medal::bronze},
                                                     {december(31), Medal::none}});
        CHECK(history.key_of("snake.example:7333/snake/").value().front() == 0xAB);

        // The footage is in the wire format of its version. A later one must keep it, but need not play it.
        CHECK(history.ghost == GhostRecord{december(31), 20, 482, history.ghost.footage});
        CHECK(history.ghost.footage.size() == 2296);
        CHECK(history.ghost.footage.starts_with("031e1e01a099"));

        const SavedSession party{profile.seats_folder(), {loopback_ip, 7333}, "party=BCDFGH"};
        CHECK(to_hex(party.token()) == "378290ed5bbbd9019047bcd6d87e20c7");
        CHECK(party.earlier_session() == SessionId{1234567890123, 42});

        profile.change_settings([](ClientSettings& settings) { settings.two_buttons = true; });
        profile.change_history([](PlayerHistory& saved) { saved.note_score(Mode::hill, 1); });
        CHECK(profile.take_problems().empty());
    }
}

}  // namespace snake
