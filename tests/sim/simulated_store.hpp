// The store's rows and leases on a simulation's clock, as server/records/room_table.cpp keeps them in SQL.
#pragma once

#include <functional>
#include <map>

#include "server/core/services.hpp"

namespace snake {

struct SimulatedStore {
    struct Lease {
        FleetServer server;
        Time end;
    };
    struct Row {
        std::shared_ptr<Lease> holder;
        Bytes state;
    };

    std::map<std::string, Row> rows;
    bool down = false;
    Time up_since;
};

// One run of one server. A server with no name is alone.
class SimulatedHost final : public Services, private RoomStore {
public:
    SimulatedHost(SimulatedStore& store, const Time& now, const std::string& name = {})
        : store_{&store},
          now_{&now},
          lease_{std::make_shared<SimulatedStore::Lease>(
              SimulatedStore::Lease{{name, name.empty() ? "" : name + ":7333"}, {}})} {}

    RoomStore* room_store() override { return this; }
    [[nodiscard]] FleetServer home() const override { return lease_->server; }
    void log(Severity /*severity*/, std::string_view line) override {
        if (line.find("\" round ") != std::string::npos) logged_rounds.emplace_back(line);
    }

    std::vector<std::string> logged_rounds;
    bool cut_off = false;  // from the store, and not from its players

private:
    void take(const std::string& key, const std::optional<std::string>& tried) override {
        takes_.emplace_back(key, tried);
    }
    void save(const std::string& key, SavedRoom room) override;
    void release(const std::string& key) override;
    void erase(const std::string& key) override;
    std::vector<Answer> answers() override;
    [[nodiscard]] bool reachable() const override { return !store_->down && !cut_off; }

    void write(const std::string& key, std::function<void()> change);
    void flush();
    Answer answer(const std::string& key, const std::optional<std::string>& tried);

    SimulatedStore* store_;
    const Time* now_;
    std::shared_ptr<SimulatedStore::Lease> lease_;
    std::vector<std::pair<std::string, std::optional<std::string>>> takes_;
    std::vector<std::string> held_;
    std::vector<std::pair<std::string, std::function<void()>>> unwritten_;
};

}  // namespace snake
