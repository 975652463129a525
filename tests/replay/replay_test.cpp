// Watching replays: playing, seeking, files that are cut short or not ours, and the listing of a folder.
#include "shared/replay/replay.hpp"

#include <doctest/doctest.h>

#include "shared/game/apply.hpp"
#include "shared/platform/files.hpp"
#include "shared/protocol/codec.hpp"
#include "shared/replay/writer.hpp"
#include "tests/records/recorded.hpp"
#include "tests/support/temp_folder.hpp"

namespace snake {
namespace {

const Setup short_round{.seats = 4, .round_length = Ticks{200}};

void save(const std::filesystem::path& file, ByteView bytes) {
    write_file_atomically(file, std::string{bytes.begin(), bytes.end()});
}

}  // namespace

TEST_CASE("playing and seeking both give the world that the server had") {
    Bytes file;
    std::vector<std::uint64_t> hashes;
    ObservedGame round{{.seats = 6, .round_length = Ticks{1000}}, 1, record_into(file)};
    round.game.mischief_percent = 20;
    while (!round.game.over()) {
        round.tick();
        hashes.push_back(hash_of(round.game.world));
    }

    const Replay replay{file};
    REQUIRE(replay.length() == Ticks{hashes.size() - 1});
    World played = replay.world_at(Ticks{0});
    for (Ticks position{0}; position < replay.length(); ++position) {
        CHECK(hash_of(played) == hashes[static_cast<std::size_t>(position.count())]);
        if (position.count() % 50 < 2) CHECK(replay.world_at(position) == played);
        apply(played, replay.delta_after(position));
    }
    CHECK(played == round.game.world);
    CHECK(replay.world_at(Ticks{99'999}) == played);
    CHECK(hash_of(replay.world_at(Ticks{-5})) == hashes.front());
}

TEST_CASE("a three-minute round of 16 snakes takes under 100 kB") { CHECK(recorded_round({}, 1).size() < 100'000); }

TEST_CASE("a file cut short at any byte plays up to where it ends") {
    const Bytes file = recorded_round(short_round, 1);
    const Replay whole{file};
    std::optional<Ticks> reached;
    for (std::size_t size = 0; size < file.size(); ++size) {
        try {
            const Replay part{ByteView{file}.first(size)};
            CHECK_FALSE(part.info().footer);
            CHECK(part.length() >= reached);
            if (part.length() != reached) CHECK(part.world_at(part.length()) == whole.world_at(part.length()));
            reached = part.length();
        } catch (const ReplayError&) {
            CHECK_FALSE(reached);  // only while it holds no tick at all
        }
    }
    CHECK(reached == whole.length());
}

TEST_CASE("playing needs neither the file's rules nor its commands") {
    const Bytes file = recorded_round(short_round, 1);
    const Bytes unknown_commands{0xFF, 0xFF};
    const Replay later{forged(file, [&](Record& found) {
        if (auto* header = std::get_if<record::Header>(&found)) header->rules = 99;
        if (auto* block = std::get_if<record::TickBlock>(&found)) block->commands = unknown_commands;
    })};
    CHECK(later.world_at(later.length()) == Replay{file}.world_at(later.length()));
}

TEST_CASE("a round that outgrows a replay is recorded up to the limit") {
    BotGame game{{.seats = 1, .round_length = Ticks{0}}, 1, {}};
    ReplayWriter writer{{.world = keyframe_of(game.world)}};
    writer.add_tick({}, encode(game.tick()), game.world);
    const Bytes quiet = encode(Delta{});
    while (!writer.overflowed()) writer.add_tick({}, quiet, game.world);
    CHECK(Replay{writer.output()}.length() == longest_replay - Ticks{1});
}

TEST_CASE("a file that is newer, no replay or missing is refused by name") {
    const TempFolder folder;
    const std::filesystem::path file = folder / "round.snakereplay";
    Bytes bytes = recorded_round(short_round, 1);
    std::string complaint = " is not a replay";
    SUBCASE("newer") {
        bytes[signature_bytes - 1] = replay_format + 1;
        complaint = " is from a newer version";
    }
    SUBCASE("text") { bytes.assign(100, 'a'); }
    SUBCASE("empty") { bytes.clear(); }
    const std::string missing = std::system_category().message(ENOENT);  // Windows has the same number for it
    CHECK_THROWS_WITH(load_replay(file), doctest::Contains((file.string() + ": " + missing).c_str()));
    save(file, bytes);
    CHECK_THROWS_WITH(load_replay(file), doctest::Contains((file.string() + complaint).c_str()));
}

TEST_CASE("a folder lists newest first, with each round's result or why it cannot be played") {
    const TempFolder folder;
    CHECK(list_replays(folder / "missing").empty());
    const Bytes whole = recorded_round(short_round, 1);
    save(folder / "1.snakereplay", whole);
    save(folder / "2.snakereplay", ByteView{whole}.first(whole.size() - 1));
    save(folder / "3.snakereplay", Bytes(50, 7));
    save(folder / "4.txt", whole);

    const std::vector<ListedReplay> listed = list_replays(folder.path());
    REQUIRE(listed.size() == 3);
    CHECK(listed[0].problem == (folder / "3.snakereplay").string() + " is not a replay");
    CHECK_FALSE(listed[1].info.value().footer);
    const ReplayInfo info = listed[2].info.value();
    CHECK(info.room == "the room");
    CHECK(info.began_at == test_day);
    CHECK(info.footer.value().players == 4);
    CHECK(info.footer.value().length == Replay{whole}.length());
    CHECK(list_replays(folder.path(), 2).size() == 2);
}

}  // namespace snake
