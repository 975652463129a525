#include "server/dedicated/routes.hpp"

#include "server/dedicated/metrics.hpp"
#include "server/dedicated/status.hpp"
#include "server/records/reports.hpp"

namespace snake {
namespace {

WebReply json_reply(std::string json) { return {WebStatus::ok, std::move(json), "application/json"}; }

WebReply scores_reply(const WebRequest& request, const Host& host) {
    const std::string mode = request.parameter("mode");
    const std::string day = request.parameter("day");
    const ScoreQuery query{mode_named(mode), parse_day(day)};
    if (!mode.empty() && !query.mode) return {WebStatus::bad_request, "There is no such mode.\n"};
    if (!day.empty() && !query.day) return {WebStatus::bad_request, "Write the day as YYYY-MM-DD.\n"};
    return json_reply(scores_json(host.data_folder(), query));
}

WebReply route(const WebRequest& request, Host& host) {
    if (request.path == "/metrics") {
        return {WebStatus::ok, metrics_text(host.game().snapshot(), host.log().dropped_lines()),
                "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (request.path == "/healthz") {
        host.game().call([](Server& /*server*/) {});  // it is run between ticks, so a stalled tick fails it
        return {WebStatus::ok, "ok\n"};
    }
    if (request.path == "/status") {
        return json_reply(status_json(host.game().snapshot(), host.settings(), Audience::anyone));
    }
    if (request.path == "/scores") return scores_reply(request, host);
    return {WebStatus::not_found, "There are /metrics, /healthz, /status and /scores.\n"};
}

}  // namespace

WebReply answer_http(const WebRequest& request, Host& host) {
    if (request.method != "GET" && request.method != "HEAD") return {WebStatus::wrong_method, "Use GET.\n"};
    try {
        return route(request, host);
    } catch (const Stalled& stalled) {
        return {WebStatus::unavailable, std::string{stalled.what()} + "\n"};
    }
}

}  // namespace snake
