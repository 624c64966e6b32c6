#include "anfe/net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace anfe {
namespace {

using Bytes = std::span<const std::uint8_t>;

struct Range {
  std::array<std::uint8_t, 16> start;
  int bits;

  bool holds(Bytes address) const {
    for (int bit = 0; bit < bits; ++bit) {
      if ((address[bit / 8] ^ start[bit / 8]) & (0x80 >> bit % 8)) return false;
    }
    return true;
  }
};

/// The special-purpose ranges of RFC 6890, with multicast.
constexpr Range closed_ipv4[] = {{{0}, 8},
                                 {{10}, 8},
                                 {{100, 64}, 10},
                                 {{127}, 8},
                                 {{169, 254}, 16},
                                 {{172, 16}, 12},
                                 {{192, 0, 0}, 24},
                                 {{192, 0, 2}, 24},
                                 {{192, 88, 99}, 24},
                                 {{192, 168}, 16},
                                 {{198, 18}, 15},
                                 {{198, 51, 100}, 24},
                                 {{203, 0, 113}, 24},
                                 {{224}, 3}};

constexpr Range global_ipv6 = {{0x20}, 3};

/// Within the global range: tunnels, which can lead to any IPv4 address, and documentation.
constexpr Range closed_ipv6[] = {
    {{0x20, 0x01}, 23}, {{0x20, 0x02}, 16}, {{0x20, 0x01, 0x0D, 0xB8}, 32}, {{0x3F, 0xFF}, 20}};

/// Mapped and NAT64 addresses, whose last four bytes are an IPv4 address.
constexpr Range wrapped_ipv4[] = {{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}, 96},
                                  {{0, 0x64, 0xFF, 0x9B}, 96}};

bool is_in(std::span<const Range> ranges, Bytes address) {
  return std::ranges::any_of(ranges, [&](const Range& range) { return range.holds(address); });
}

}  // namespace

bool is_public_address(const std::string& address) {
  std::array<std::uint8_t, 16> bytes{};
  if (inet_pton(AF_INET, address.c_str(), bytes.data()) == 1) return !is_in(closed_ipv4, bytes);
  if (inet_pton(AF_INET6, address.c_str(), bytes.data()) != 1) return false;
  if (is_in(wrapped_ipv4, bytes)) return !is_in(closed_ipv4, Bytes(bytes).last(4));
  return global_ipv6.holds(bytes) && !is_in(closed_ipv6, bytes);
}

}  // namespace anfe
