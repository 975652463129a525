// What the profile's TOML files share: a size limit, a format number and errors that name the place.
// For this folder's .cpp files only, since toml++ is slow to compile.
#pragma once

#include "shared/platform/toml.hpp"

namespace snake {

struct ProfileFile {
    int format = 1;     // also of a file that names none
    toml::table table;  // without `format`
};

// Throws std::runtime_error if it is unreadable, is not TOML or has a later format.
ProfileFile read_profile_file(const std::filesystem::path& file, int newest_format);

[[noreturn]] void reject_at(const toml::source_region& place, const std::string& problem);

}  // namespace snake
