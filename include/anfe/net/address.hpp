#pragma once

#include <string>

namespace anfe {

/// Whether a numeric IPv4 or IPv6 address belongs to the open internet. Loopback, private, link-local,
/// multicast and reserved ranges do not, also when wrapped in IPv6; nor does text that is no address.
bool is_public_address(const std::string& address);

}  // namespace anfe
