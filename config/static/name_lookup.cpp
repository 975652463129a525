// A static program still loads the modules that /etc/nsswitch.conf names, such as mDNS or systemd's. They are built for
// that machine's C library and can crash ours, so names are looked up only in the two ways that are built in.
#include <nss.h>

namespace {

[[maybe_unused]] const int configured = ::__nss_configure_lookup("hosts", "files dns");

}  // namespace
