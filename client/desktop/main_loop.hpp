// Runs an App in the real window, with real time and sound.
#pragma once

#include <atomic>

#include "client/desktop/window.hpp"
#include "client/view/ui/app.hpp"

namespace snake::view {

// Until the app ends or `stop` is set.
void run_in_window(App& app, Window& window, const std::atomic<bool>& stop);

}  // namespace snake::view
