#pragma once

#include <string>

#include "anfe/base/progress.hpp"
#include "anfe/dataset/label.hpp"
#include "anfe/scrape/scrape.hpp"
#include "journal.hpp"
#include "source.hpp"

namespace anfe::scrape {

enum class ImageKind { photo, poster, cast };

/// What the manifest says about an image, apart from its file.
struct Caption {
  ImageKind kind = ImageKind::photo;
  std::string title;  ///< of the drama or film
  std::string person;
  Label label = Label::unknown;
  std::string flag;
  std::string birth_date;
};

/// The output folder: the images, their names and the manifest.
class Collection {
 public:
  Collection(fs::path folder, Journal& journal);

  /// Stores the image at `address`, asking `source` only for what the folder lacks. Throws `Unavailable`.
  void add(const Caption& caption, const std::string& address, Source& source);

  /// Writes the manifest, and counts what it lists.
  Summary save();

  std::size_t size() const { return size_; }

 private:
  struct Download {
    std::string address;
    std::string bytes;
  };

  void replace_manifest(const std::string& text);
  std::string stem_of(const Caption& caption, const std::string& address);
  std::string claim_name(const std::string& parent, const std::string& text, const std::string& owner);
  Download largest_version(const std::string& address, Source& source) const;
  Download copy_or_fetch(const std::string& address, Source& source) const;

  fs::path folder_;
  Journal& journal_;
  std::size_t size_ = 0;
  Stopwatch since_saved_;
};

}  // namespace anfe::scrape
