#pragma once

#include <httplib.h>

#include <map>
#include <mutex>
#include <thread>

#include "support/faces.hpp"

namespace anfe::test {

/// Files by their paths.
using Repository = std::map<std::string, std::string>;

/// A CLIP with a text tower, and a ViT, of one narrow block each, with weights from the seed.
Repository random_clip(unsigned seed = 1);
Repository random_vit(unsigned seed = 1);

/// The part of the hub's interface that ANFE uses, on loopback. Commands start with `here`.
class WithHub : public WithSample {
 protected:
  WithHub();
  ~WithHub() override;

  /// Makes these files the repository's `main`, and gives their commit. Earlier commits stay.
  std::string publish(const std::string& name, const Repository& files);

  /// Puts the files into the folder `hub-cache` as Hugging Face's libraries do.
  void put_in_hub_cache(const std::string& name, const Repository& files) const;

  /// The paths that were asked for since the last call.
  std::vector<std::string> take_requests();

  std::string here;

 private:
  struct Commit {
    std::string repository;
    std::string id;
    Repository files;
  };

  void answer(const httplib::Request& request, httplib::Response& response);

  std::mutex mutex_;
  std::vector<Commit> commits_;  // the newest first
  std::vector<std::string> requests_;
  httplib::Server server_;
  std::jthread thread_;
};

}  // namespace anfe::test
