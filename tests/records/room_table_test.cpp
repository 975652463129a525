// The rows of rooms, and the leases on which servers hold them.
#include "server/records/room_table.hpp"

#include <future>
#include <list>

#include "tests/records/either_store.hpp"
#include "tests/support/process.hpp"

namespace snake {
namespace {

using Kind = RoomStore::Answer::Kind;

Bytes state_named(const std::string& code) { return write_saved_room(NewCode{code}); }
std::string name_in(const RoomStore::Answer& answer) { return std::get<NewCode>(answer.saved).code; }

// A call gives up after a few seconds' wait for the store, which a queue of writers on a busy machine can exceed. A
// server then tries again, and so does this.
Kind take_patiently(RoomTable& table, const std::string& key) {
    for (const Time deadline = Time::clock::now() + test_patience;;) {
        try {
            return table.take(key, false).kind;
        } catch (const std::runtime_error&) {
            if (Time::clock::now() > deadline) throw;
        }
    }
}

TEST_CASE("a row goes to another server only once its lease has run out, and the first can then not write it") {
    const EitherStore store;
    RoomTable one{store, {"one", "one.example:7333"}, 1};
    RoomTable two{store, {"two"}, 2};
    const auto sql = Sql::open(store, rooms_file_name);
    const auto set_lease = [&](const std::string& ms) {
        sql->query("UPDATE servers SET lease_end = " + sql->now_ms() + ms + " WHERE holder = 1");
    };
    CHECK(one.renew_lease());
    set_lease("+ 3600000");
    const std::string key = "'; --É";
    CHECK(one.take(key, true).kind == Kind::taken);
    one.save(key, state_named("OLD"));
    CHECK(two.take(key, true).holder == FleetServer{"one", "one.example:7333"});

    set_lease("- 1");
    CHECK(two.take(key, false).kind == Kind::elsewhere);
    CHECK(two.take(key, true, "").kind == Kind::elsewhere);
    CHECK(name_in(two.take(key, true, "one")) == "OLD");
    two.save(key, state_named("NEW"));
    CHECK(one.held().empty());
    one.save(key, state_named("STALE"));
    one.erase(key);
    two.release(key);
    CHECK(name_in(one.take(key, false)) == "NEW");
}

TEST_CASE("a party that version 4 saved in mid-cup is read whole") {
    const TempFolder folder;
    std::filesystem::copy(SNAKE_SOURCE_DIR "/tests/fixtures/party-4", folder.path());
    RoomTable table{{folder.path()}, {}, 1};
    const auto party = std::get<SavedParty>(table.take("CMWLVT", true).saved);
    PartyOptions options = mixed_cup();
    options.wins = 0;  // as in any cup
    CHECK(party.options == options);
    CHECK(party.in_match);
    CHECK(party.match.played == 1);
    CHECK(party.rotation.at(1).mode == Mode::arena);
    std::map<std::string, std::uint32_t> points;
    for (const Player& one : party.roster) {
        if (one.in_cup) points[one.name] = one.score.points;
        CHECK((one.id == party.leader) == (one.name == "Zoë"));
    }
    CHECK(points == std::map<std::string, std::uint32_t>{{"bot Coil", 3}, {"bot Pixel", 2}, {"Bo", 1}, {"Zoë", 0}});
}

TEST_CASE("of servers that race for a row, one wins") {
    const EitherStore store;
    std::list<RoomTable> tables;
    for (int holder = 1; holder <= 8; ++holder) tables.emplace_back(store, FleetServer{"twin"}, holder).renew_lease();
    std::list<std::future<Kind>> racers;
    for (RoomTable& table : tables)
        racers.push_back(std::async(std::launch::async, [&] { return take_patiently(table, "BCDFGH"); }));
    int winners = 0;
    for (std::future<Kind>& racer : racers) winners += racer.get() == Kind::taken ? 1 : 0;
    CHECK(winners == 1);
    tables.front().succeed_namesake();
    CHECK(tables.front().take("BCDFGH", false).kind == Kind::taken);
}

TEST_CASE("a row that cannot be read is left as it is, and one that was left a day ago is swept") {
    const EitherStore store;
    RoomTable table{store, {}, 1};
    const auto sql = Sql::open(store, rooms_file_name);
    table.take("BCDFGH", true);
    table.save("BCDFGH", {99, 1});
    CHECK(table.take("BCDFGH", true).kind == Kind::unreadable);
    table.take("HELD", true);
    table.sweep();
    CHECK(sql->query("SELECT state FROM rooms WHERE key = 'BCDFGH'") == SqlRows{{Bytes{99, 1}}});
    sql->query("UPDATE rooms SET saved_at = saved_at - 86400001");
    table.sweep();
    CHECK(sql->query("SELECT key FROM rooms") == SqlRows{{"HELD"}});
}

}  // namespace
}  // namespace snake
