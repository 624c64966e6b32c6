#include "anfe/net/download.hpp"

#include <bzlib.h>
#include <httplib.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <random>
#include <regex>
#include <thread>

#include "anfe/base/digest.hpp"
#include "anfe/base/locations.hpp"
#include "anfe/inference/safetensors.hpp"
#include "anfe/weights/store.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;

std::string random_bytes(std::size_t count) {
  std::mt19937 random(1);
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

struct Fault {
  int status = 0;
  std::string retry_after;
  std::size_t cut_after = SIZE_MAX;  ///< bytes of the body
};

/// Serves `body` on loopback at every path, after each of `faults` in turn.
class FileServer {
 public:
  FileServer() {
    server_.Get(".*", [this](const auto& request, auto& response) { answer(request, response); });
    url = fmt::format("http://127.0.0.1:{}", server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }
  ~FileServer() { stop(); }

  void stop() {
    held = false;
    server_.stop();
  }

  /// The header's value in each request so far.
  std::vector<std::string> sent(const std::string& header) const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> values;
    values.reserve(requests_.size());
    for (const httplib::Request& request : requests_) values.push_back(request.get_header_value(header));
    return values;
  }

  std::string url, body = random_bytes(100'000), redirect;
  std::deque<Fault> faults;
  bool knows_ranges = true;
  std::atomic<bool> held = false;

 private:
  void answer(const httplib::Request& request, httplib::Response& response) {
    Fault fault;
    {
      const std::scoped_lock lock(mutex_);
      requests_.push_back(request);
      if (!faults.empty()) {
        fault = faults.front();
        faults.pop_front();
      }
    }
    wait_until([&] { return !held; });
    if (!redirect.empty()) return response.set_redirect(redirect);
    if (!knows_ranges) const_cast<httplib::Request&>(request).ranges.clear();
    if (fault.status != 0) {
      response.status = fault.status;
      return response.set_header("Retry-After", fault.retry_after);
    }
    response.set_content_provider(
        body.size(), "text/plain", [this, fault](std::size_t offset, std::size_t length, auto& sink) {
          return sink.write(body.data() + offset, std::min(length, fault.cut_after)) &&
                 length <= fault.cut_after;
        });
  }

  httplib::Server server_;
  std::jthread thread_;
  mutable std::mutex mutex_;
  std::vector<httplib::Request> requests_;
};

std::string downloaded(const FileServer& server, ByteRange range = {}) {
  std::string bytes;
  Download(server.url + "/file", {.stall_limit = std::chrono::seconds(1), .first_wait = 0.001})
      .read(range, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

TEST(Download, GivesEveryRangeWholeWhereverItIsCut) {
  std::mt19937 random(2);
  FileServer server;
  for (int round = 0; round < 30; ++round) {
    const std::size_t begin = random() % 50'000, length = 1 + random() % 50'000;
    server.knows_ranges = round % 2 == 0;
    server.faults = {
        {.cut_after = 1 + random() % length}, {.status = 502}, {.cut_after = 1 + random() % length}};
    EXPECT_TRUE(downloaded(server, {begin, begin + length}) == server.body.substr(begin, length)) << round;
  }
}

TEST(Download, GoesOnForAsLongAsBytesArrive) {
  FileServer server;
  server.faults.assign(20, {.cut_after = 4'000});
  EXPECT_TRUE(downloaded(server) == server.body);
}

TEST(Download, GivesUpOnAServerThatStaysOutOfOrder) {
  FileServer server;
  server.faults.assign(20, {.status = 503});
  EXPECT_THAT(error_of([&] { downloaded(server); }), HasSubstr("status 503, 6 times in a row"));
  EXPECT_EQ(server.sent("Range").size(), 6U);
  server.faults = {{.status = 429, .retry_after = "86400"}};
  EXPECT_THAT(error_of([&] { downloaded(server); }), HasSubstr("asks for a wait of 86400 s"));
}

TEST(Download, WaitsForASilentHostOnlyOnce) {
  FileServer server;
  server.held = true;
  EXPECT_THROW(downloaded(server), Unreachable);
  EXPECT_THROW(downloaded(server), Unreachable);
  EXPECT_EQ(server.sent("Range").size(), 1U);
}

/// A hub on loopback, and a catalogue that names its file `mine`.
class Hub : public InFolder {
 protected:
  Hub() { describe({{"hub", "mine.onnx"}, {"sha256", sha256(hub.body)}, {"bytes", hub.body.size()}}); }

  void describe(const Json& entry) const { write("mine.json", to_text({{"models", {{"mine", entry}}}})); }
  std::string stored() const { return read("cache/anfe/models/mine.onnx"); }

  FileServer hub;
  const std::string here = fmt::format(
      "unset ANFE_MODELS HF_TOKEN; export XDG_CACHE_HOME=$PWD/cache no_proxy=127.0.0.1 HF_ENDPOINT={}; ",
      hub.url);
  const std::string pull = "anfe-models pull mine --catalogue mine.json";
};

TEST_F(Hub, IsAskedAgainAfterABusyAnswerAndACutBody) {
  hub.faults = {{.status = 429, .retry_after = "2"}, {.cut_after = 30'000}, {.status = 503}};
  EXPECT_THAT(must(here + pull).err, HasSubstr("status 429; trying again in 2 s"));
  EXPECT_THAT(hub.sent("Range"), ElementsAre("", "", "bytes=30000-", "bytes=30000-"));
  EXPECT_TRUE(stored() == hub.body);
}

TEST_F(Hub, ALaterRunGoesOnWhereAnEarlierOneEnded) {
  hub.faults = {{.cut_after = 30'000}, {.status = 404}};
  expect_failure(here + pull, 1, "status 404");
  EXPECT_FALSE(exists("cache/anfe/models/mine.onnx"));
  must(here + pull);
  EXPECT_THAT(hub.sent("Range"), ElementsAre("", "bytes=30000-", "bytes=30000-"));
  EXPECT_TRUE(stored() == hub.body);
}

TEST_F(Hub, WhatAnEarlierRunLeftMayBeWrongOrWhole) {
  for (const std::string& left : {std::string("wrong"), hub.body, hub.body + "more"}) {
    write("cache/anfe/models/.mine.onnx.partial", left);
    must(here + "rm -f cache/anfe/models/mine.onnx; " + pull);
    EXPECT_TRUE(stored() == hub.body);
    EXPECT_FALSE(exists("cache/anfe/models/.mine.onnx.partial"));
  }
}

TEST_F(Hub, FourProcessesDownloadOnce) {
  hub.held = true;
  write("log", "");
  Process all(here + "seq 4 | xargs -P4 -I{} " + pull + " 2>>log", folder);
  wait_until([&] { return run("grep -c 'waiting for another process' log").out == "3\n"; });
  hub.held = false;
  EXPECT_EQ(all.wait().status, 0);
  EXPECT_EQ(hub.sent("Range").size(), 1U);
}

TEST_F(Hub, AloneGetsTheToken) {
  FileServer other;
  hub.redirect = other.url + "/file";
  must(here + "HF_TOKEN=made-up " + pull + "; rm -r cache");
  describe({{"url", other.url + "/file"}, {"sha256", sha256(other.body)}});
  must(here + "HF_TOKEN=made-up " + pull);
  EXPECT_THAT(hub.sent("Authorization"), ElementsAre("Bearer made-up"));
  EXPECT_THAT(other.sent("Authorization"), ElementsAre("", ""));
}

TEST_F(Hub, IsNotAskedInOfflineMode) {
  expect_failure(here + "HF_HUB_OFFLINE=1 " + pull, 1, "cannot get mine: HF_HUB_OFFLINE is set");
  EXPECT_TRUE(hub.sent("Range").empty());
  must(here + "HF_HUB_OFFLINE=0 " + pull + " && HF_HUB_OFFLINE=True " + pull);
}

TEST_F(Hub, OutOfReachGivesOneMessageForAllNetworks) {
  hub.stop();
  const Outcome outcome = run(here + "anfe-build " + quote(source_path("data/sample/train")) +
                              " -o model.json --detector yunet,retinaface --embedder arcface,dinov2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("cannot get yunet, retinaface, arcface, dinov2: " + hub.url +
                                           " cannot be reached"),
                                 HasSubstr("`anfe-models pull yunet retinaface arcface dinov2`"),
                                 Not(HasSubstr("trying again")), Not(HasSubstr("downloading"))));
}

TEST_F(Hub, APackedFileNeedsNoStatedSize) {
  const std::string plain = hub.body;
  describe({{"hub", "mine.onnx.bz2"}, {"sha256", sha256(plain)}});
  std::string packed(2 * plain.size(), '\0');
  auto length = static_cast<unsigned>(packed.size());
  BZ2_bzBuffToBuffCompress(packed.data(), &length, hub.body.data(), hub.body.size(), 9, 0, 0);
  hub.body = packed.substr(0, length / 2);
  expect_failure(here + pull, 1, "SHA-256");
  hub.body = packed.substr(0, length);
  must(here + pull);
  EXPECT_TRUE(stored() == plain);
}

TEST_F(Hub, IsNotNeededNorAHomeWhenTheFileIsAtHand) {
  write("own/mine.onnx", hub.body);
  must(here + "unset HOME XDG_CACHE_HOME; " + pull + " --models own && anfe-models list");
  expect_failure(here + "unset HOME XDG_CACHE_HOME; " + pull, 1, "cannot get mine: neither XDG_CACHE_HOME");
}

TEST_F(Hub, ADownloadIsReadAgainOnlyAfterAWriteOrByVerify) {
  must(here + pull);
  // A false note shows whether the file is read.
  const std::string falsify =
      "sed -i s/" + sha256(hub.body) + "/" + sha256("") + "/ cache/anfe/models/.digests/*; ";
  must(here + falsify + "anfe-models verify --catalogue mine.json && " + pull);
  EXPECT_EQ(hub.sent("Range").size(), 1U);
  EXPECT_THAT(must(here + falsify + pull).err, HasSubstr("is damaged"));

  must(
      "cd cache/anfe/models; cp -p mine.onnx old; echo x | dd of=mine.onnx conv=notrunc; touch -r old "
      "mine.onnx");
  EXPECT_THAT(must(here + pull).err, HasSubstr("is damaged"));
  EXPECT_TRUE(stored() == hub.body);
}

std::string safetensors(const std::string& header, const std::string& values) {
  const std::uint64_t length = header.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + values;
}

TEST_F(Hub, GivesOnlyTheChosenTensors) {
  const std::string values = hub.body.substr(0, 4'016);
  hub.body = safetensors(R"({"__metadata__": {"format": "pt"},
      "eye.b": {"dtype": "F32", "shape": [1], "data_offsets": [4012, 4016]},
      "ear": {"dtype": "F32", "shape": [1000], "data_offsets": [8, 4008]},
      "eye.c": {"dtype": "F32", "shape": [1], "data_offsets": [4008, 4012]},
      "eye.a": {"dtype": "F32", "shape": [2], "data_offsets": [0, 8]}})",
                         values);
  std::string header = R"({"eye.a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},)"
                       R"("eye.c":{"dtype":"F32","shape":[1],"data_offsets":[8,12]},)"
                       R"("eye.b":{"dtype":"F32","shape":[1],"data_offsets":[12,16]}})";
  header.resize(3 * 64 - 8, ' ');
  const std::string subset = safetensors(header, values.substr(0, 8) + values.substr(4'008));
  describe({{"hub", "all"}, {"file", "mine.safetensors"}, {"tensors", "eye."}, {"sha256", sha256(subset)}});

  for (const std::size_t had : {0, 100, 195, 203}) {
    write("cache/anfe/models/.mine.safetensors.partial", subset.substr(0, had));
    must(here + "rm -f cache/anfe/models/mine.safetensors; " + pull);
    EXPECT_EQ(read("cache/anfe/models/mine.safetensors"), subset);
  }
  EXPECT_EQ(hub.sent("Range").size(), 4U + 4 + 4 + 3);
  EXPECT_THAT(hub.sent("Range"), Each(testing::MatchesRegex("bytes=[0-9]+-[0-9]+")));
  EXPECT_EQ(Safetensors(subset).read("eye.b", {1}).values.size(), 1U);

  const auto supplied = [&](const std::string& bytes) {
    write("own/mine.safetensors", bytes);
    const WeightsStore store({folder / "own", {folder / "mine.json"}});
    const WeightsFile file = store.fetch(store.entry("mine"));
    EXPECT_EQ(file.substitute, file.sha256 != sha256(subset));
    return file.sha256;
  };
  EXPECT_EQ(supplied(hub.body), sha256(subset));
  EXPECT_EQ(supplied(subset), sha256(subset));
  EXPECT_NE(supplied(hub.body.substr(0, hub.body.size() - 1)), sha256(subset));
  EXPECT_NE(supplied(hub.body.substr(0, hub.body.size() - 4) + "else"), sha256(subset));
}

TEST_F(Hub, AFileWithoutASourceIsUnavailable) {
  describe({{"file", "absent.onnx"}});
  const WeightsStore store({folder, {folder / "mine.json"}});
  EXPECT_THROW(store.fetch(store.entry("mine")), Unavailable);
}

TEST_F(Hub, IsNotAskedForAShippedFile) {
  // An installation finds its catalogue from where its first library lies.
  const Json entry = {{"sha256", sha256("weights")}};
  write("share/anfe/catalogue.json", to_text({{"models", {{"ours", entry}}}}));
  write("share/anfe/ours.onnx", "weights");
  describe({{"like", "ours"}, {"mirror", true}});
  must("mkdir lib; cp " + quote(library_folder() / "libanfe_base.so") + " lib");
  const std::string models =
      here + "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/lib/libanfe_base.so anfe-models ";
  EXPECT_THAT(must(models + "list").out, testing::ContainsRegex("ours .* shipped"));
  EXPECT_THAT(must(models + "verify").out, testing::ContainsRegex("ours +ok"));
  EXPECT_THAT(must(models + "pull mine --catalogue mine.json").out, HasSubstr("ours.onnx  (shipped)"));
  write("share/anfe/ours.onnx", "damaged");
  expect_failure(models + "verify", 1, "damaged: ours");
  expect_failure(models + "pull ours", 1, "install ANFE again");
}

TEST(Catalogue, PinsEveryDownloadToARevision) {
  const std::regex pinned(".*/(raw|resolve)/[0-9a-f]{40}/.*");
  for (const CatalogueEntry& entry : load_catalogue({}))
    EXPECT_TRUE(entry.url.empty() || std::regex_match(entry.url, pinned)) << entry.url;
}

}  // namespace
}  // namespace anfe::test
