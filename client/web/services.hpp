// The page's side of view::Platform. What the desktop does on threads is done here a step at a time, by `advance`.
#pragma once

#include <emscripten/val.h>

#include <list>

#include "client/view/device/platform.hpp"

namespace snake::web {

class PageServices {
public:
    // `host` is the Host of page/game.d.ts.
    PageServices(emscripten::val host, std::filesystem::path scores_file);

    // It refers to this.
    view::Platform platform();

    void advance(Time now);
    [[nodiscard]] bool runs_server() const { return !solo_servers_.empty(); }

    // The player's answers to the dialogs that the view has opened.
    void text_entered(const std::string& text);
    void file_chosen(const std::filesystem::path& file);

private:
    struct SoloServer;

    struct PendingQuery {
        ServerQuery query;
        int most_failed_dials = 0;  // past which it gives up early, so that a game with no network starts at once
        std::promise<std::vector<ServerListEntry>> result{};
    };

    view::SoloServer start_solo_server(const view::LocalGame& game);

    std::shared_ptr<const view::Catalogue> catalogue_for(const std::string& wish);

    emscripten::val host_;
    std::string language_wish_;
    std::string language_ = "en";
    std::shared_ptr<const view::Catalogue> catalogue_;
    std::filesystem::path scores_file_;
    Route route_;
    Time now_;
    std::vector<std::weak_ptr<SoloServer>> solo_servers_;
    std::list<PendingQuery> queries_;
    std::function<void(const std::string&)> on_text_;
    std::function<void(const std::filesystem::path&)> on_file_;
};

}  // namespace snake::web
