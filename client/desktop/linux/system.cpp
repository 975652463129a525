#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <iostream>
#include <sstream>

#include "client/desktop/native.hpp"

namespace snake::view {
namespace {

std::filesystem::path font_file(const char* family) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{FcNameParse(reinterpret_cast<const FcChar8*>(family)),
                                                                  FcPatternDestroy};
    const std::unique_ptr<FcObjectSet, void (*)(FcObjectSet*)> asked{FcObjectSetBuild(FC_FILE, nullptr),
                                                                     FcObjectSetDestroy};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> found{FcFontList(nullptr, wanted.get(), asked.get()),
                                                                 FcFontSetDestroy};
    FcChar8* file = nullptr;
    if (!found || found->nfont == 0 || FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) != FcResultMatch) {
        throw std::runtime_error{"The font GNU Unifont is not installed. Its Debian package is fonts-unifont."};
    }
    return reinterpret_cast<const char*>(file);
}

}  // namespace

std::array<std::filesystem::path, 2> unifont_files() { return {font_file("Unifont"), font_file("Unifont Upper")}; }

// By gettext's rules, but no locale need be installed.
std::vector<std::string> system_languages() {
    const auto variable = [](const char* name) {
        return std::string{std::getenv(name) != nullptr ? std::getenv(name) : ""};
    };
    std::string locale;
    for (const char* name : {"LANG", "LC_MESSAGES", "LC_ALL"})
        locale = variable(name).empty() ? locale : variable(name);
    if (locale == "C" || locale == "POSIX") return {};
    std::vector<std::string> wishes;
    std::istringstream list{variable("LANGUAGE") + ":" + locale};
    for (std::string wish; std::getline(list, wish, ':');) wishes.push_back(wish);
    return wishes;
}

void silently(const std::function<void()>& work) {
    const int errors = ::dup(STDERR_FILENO);
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    ::dup2(nowhere, STDERR_FILENO);
    work();
    ::dup2(errors, STDERR_FILENO);
    ::close(nowhere);
    ::close(errors);
}

void report_failure(const std::string& text) { std::cerr << "snake-client: " + text + "\n"; }

}  // namespace snake::view
