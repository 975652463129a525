#include "server/dedicated/routes.hpp"

#include "server/dedicated/metrics.hpp"
#include "server/dedicated/status.hpp"
#include "server/records/reports.hpp"

namespace snake {
namespace {

HttpReply json_reply(std::string json) { return {HttpStatus::ok, std::move(json), "application/json"}; }

HttpReply scores_reply(const HttpRequest& request, const DedicatedServer& dedicated) {
    const std::string mode = fold_text(request.parameter("mode"));
    const std::string day = request.parameter("day");
    const ScoreQuery query{mode_named(mode), parse_day(day)};
    if (!mode.empty() && !query.mode) return {HttpStatus::bad_request, "There is no such mode.\n"};
    if (!day.empty() && !query.day) return {HttpStatus::bad_request, "Write the day as YYYY-MM-DD.\n"};
    return json_reply(scores_json(dedicated.store(), query));
}

HttpReply route(const HttpRequest& request, DedicatedServer& dedicated) {
    if (request.path == "/metrics") {
        return {HttpStatus::ok, metrics_text(dedicated.game().stats(), dedicated.log().dropped_lines()),
                "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (request.path == "/healthz") {
        dedicated.game().call([](Server& /*server*/) {});  // it is run between ticks, so a stalled tick fails it
        return {HttpStatus::ok, "ok\n"};
    }
    if (request.path == "/status") {
        return json_reply(status_json(dedicated.game().stats(), dedicated.settings(), Audience::anyone));
    }
    if (request.path == "/scores") return scores_reply(request, dedicated);
    return {HttpStatus::not_found, "There are /metrics, /healthz, /status and /scores.\n"};
}

}  // namespace

HttpReply answer_http(const HttpRequest& request, DedicatedServer& dedicated) {
    if (request.method != "GET" && request.method != "HEAD") return {HttpStatus::wrong_method, "Use GET.\n"};
    try {
        return route(request, dedicated);
    } catch (const Stalled& stalled) {
        return {HttpStatus::unavailable, std::string{stalled.what()} + "\n"};
    }
}

}  // namespace snake
