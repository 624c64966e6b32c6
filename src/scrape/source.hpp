#pragma once

#include <string>
#include <vector>

#include "anfe/base/error.hpp"
#include "anfe/scrape/pages.hpp"

namespace anfe::scrape {

inline constexpr std::size_t max_image_bytes = 20'000'000;

/// One page or image cannot be had. The run counts it and goes on.
class Unavailable : public Error {
 public:
  enum class Cause {
    passing,  ///< the next run asks again
    lasting,  ///< the server has answered, and is not asked again
    rule,     ///< we may not ask
  };

  Unavailable(Cause why, std::string short_reason, std::string_view message)
      : Error("{}", message), cause(why), reason(std::move(short_reason)) {}

  Cause cause;
  std::string reason;  ///< a few words, by which such failures are counted
};

/// Where pages and images come from. Links and images in its pages are in the form that it takes back.
class Source {
 public:
  virtual ~Source() = default;

  /// Throws `Unavailable`.
  virtual WikiPage page(const std::string& link) = 0;

  /// The title of the page that a link leads to.
  virtual std::string title(const std::string& link) const = 0;

  /// The bytes of an image in a known format. Throws `Unavailable`.
  virtual std::string image(const std::string& address) = 0;

  /// The address of the same image at full size, which may be the same address.
  virtual std::string full_size(const std::string& address) = 0;

  /// How many slow steps it has taken: what the time left is measured in.
  virtual std::size_t steps() const = 0;
};

}  // namespace anfe::scrape
