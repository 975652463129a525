#include "client/web/services.hpp"

#include "client/local_game.hpp"
#include "client/web/memory_network.hpp"
#include "client/web/socket_transport.hpp"
#include "client/web/solo_scores.hpp"
#include "server/core/server.hpp"
#include "shared/replay/replay.hpp"

namespace snake::web {

struct PageServices::SoloServer {
    SoloServer(const ServerSettings& settings, const std::filesystem::path& scores_file, Time now)
        : scores{scores_file}, server{settings, KeyPair::generate(), network, scores, now} {}

    void advance(Time now) {
        try {
            if (!failure) server.advance(now);
        } catch (const std::exception& error) {
            failure = error.what();
        }
    }

    MemoryNetwork network;
    SoloScores scores;
    Server server;
    std::optional<std::string> failure;
};

PageServices::PageServices(emscripten::val host, std::filesystem::path scores_file)
    : host_{std::move(host)}, scores_file_{std::move(scores_file)}, route_{socket_route(host_["dial"])} {}

view::Platform PageServices::platform() {
    const auto find_routes = [this](const std::string& /*address*/) { return view::ready_future(std::vector{route_}); };
    const auto query_servers = [this](const std::string& /*address*/, ServerQuery::Kind kind) {
        queries_.push_back({ServerQuery{{route_}, kind, now_}, std::max(1, host_.call<int>("failedDials"))});
        return queries_.back().result.get_future();
    };
    const auto edit_text = [this](view::TextRequest request) {
        on_text_ = std::move(request.done);
        host_.call<void>("editText", request.label, request.text, request.secret);
    };
    const auto choose_file = [this](std::function<void(const std::filesystem::path&)> done) {
        on_file_ = std::move(done);
        host_.call<void>("chooseFile", max_replay_bytes);
    };
    const auto cancel_edit = [this] {
        if (std::exchange(on_text_, {})) host_.call<void>("cancelEdit");
    };
    std::function<void(const std::string&)> share_link;
    if (host_["canShare"].as<bool>())
        share_link = [this](const std::string& link) { host_.call<void>("shareLink", link); };
    return {.start_server = [this](const view::LocalGame& game) { return start_solo_server(game); },
            .find_routes = find_routes,
            .query_servers = query_servers,
            .page_link = [this](const std::string& /*address*/) { return host_["link"].as<std::string>(); },
            .copy_text = [this](const std::string& text) { host_.call<void>("copyText", text); },
            .log = [this](const std::string& line) { host_.call<void>("log", line); },
            .catalogue = [this](const std::string& wish) { return catalogue_for(wish); },
            .home = host_["server"].as<std::string>(),
            .can_fill_screen = host_["canFillScreen"].as<bool>(),
            .may_end_unwarned = true,
            .inner_folders = emscripten::vecFromJSArray<std::string>(host_["folders"]),
            .edit_text = edit_text,
            .cancel_edit = cancel_edit,
            .choose_file = choose_file,
            .share_link = share_link,
            .reload = [this] { host_.call<void>("reload"); },
            .reload_once = [this] { host_.call<void>("reloadOnce"); },
            .announce = [this](const std::string& text) { host_.call<void>("announce", text); },
            .takes_link = [this] { return host_["canSetLink"].as<bool>(); },
            .set_link = [this](const std::string& typed) { return host_.call<bool>("setLink", typed); },
            .keep_awake = [this] { return host_.call<bool>("staysAwake"); }};
}

view::SoloServer PageServices::start_solo_server(const view::LocalGame& game) {
    const auto solo = std::make_shared<SoloServer>(view::server_settings_for(game), scores_file_, now_);
    solo_servers_.push_back(solo);
    return {.route = {MemoryNetwork::server_address, [solo] { return solo->network.open_client(); }},
            .failure = [solo] { return solo->failure; }};
}

std::shared_ptr<const view::Catalogue> PageServices::catalogue_for(const std::string& wish) {
    if (std::exchange(language_wish_, wish) != wish) host_.call<void>("chooseLanguage", wish);
    const auto tag = host_["language"]["tag"].as<std::string>();
    if (std::exchange(language_, tag) == tag) return catalogue_;
    const auto file = host_["language"]["catalogue"].as<std::string>();
    return catalogue_ = file.empty() ? nullptr : std::make_shared<view::Catalogue>(view::Catalogue::read(file));
}

void PageServices::advance(Time now) {
    now_ = now;
    std::erase_if(solo_servers_, [](const std::weak_ptr<SoloServer>& solo) { return solo.expired(); });
    for (const std::weak_ptr<SoloServer>& solo : solo_servers_) solo.lock()->advance(now);

    queries_.remove_if([this, now](PendingQuery& pending) {
        if (pending.query.advance(now) && host_.call<int>("failedDials") <= pending.most_failed_dials) return false;
        if (pending.query.found().empty()) {
            pending.result.set_exception(std::make_exception_ptr(Explained<std::runtime_error>{view::server_gone}));
        } else {
            pending.result.set_value(pending.query.found());
        }
        return true;
    });
}

void PageServices::text_entered(const std::string& text) {
    if (const auto done = std::exchange(on_text_, {})) done(text);
}

void PageServices::file_chosen(const std::filesystem::path& file) {
    if (const auto done = std::exchange(on_file_, {})) done(file);
}

}  // namespace snake::web
