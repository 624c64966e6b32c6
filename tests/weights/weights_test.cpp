#include <bzlib.h>
#include <httplib.h>

#include <atomic>
#include <random>
#include <thread>

#include "anfe/base/digest.hpp"
#include "anfe/inference/graph.hpp"
#include "anfe/inference/safetensors.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// An embedder whose vector is the mean of each colour, times `gain`.
std::string colour_network(float gain = 1) {
  GraphBuilder graph({any_size, 3, 16, 16});
  return graph.finish(graph.add(
      "Mul", {graph.add("GlobalAveragePool", {GraphBuilder::input()}), graph.weights({{1}, {gain}})}));
}

/// A hub on loopback with one file, and a catalogue that names it `mine`.
class Downloads : public WithSample {
 protected:
  Downloads() {
    server.Get("/moved", [](const auto&, auto& response) { response.set_redirect("/mine.onnx"); });
    server.Get("/mine.onnx.*", [this](const auto&, httplib::Response& response) {
      ++requests;
      response.status = status;
      response.set_content(body, "text/plain");
    });
    const int port = server.bind_to_any_port("127.0.0.1");
    thread = std::jthread([this] { server.listen_after_bind(); });
    server.wait_until_ready();
    here = fmt::format(
        "unset ANFE_MODELS; export XDG_CACHE_HOME=$PWD/cache no_proxy=127.0.0.1 "
        "HF_ENDPOINT=http://127.0.0.1:{}; ",
        port);
    describe({{"hub", "moved"}, {"sha256", sha256(body)}, {"bytes", body.size()}});
  }
  ~Downloads() override { server.stop(); }

  void describe(const Json& source) const {
    Json entry = {{"input", {{"size", 16}}}, {"crop", {{"box", "square"}}}};
    entry.update(source);
    write("mine.json", to_text({{"models", {{"mine", entry}}}}));
  }

  const std::string build =
      "anfe-build train -o model.json --detector none --embedder mine --catalogue mine.json --no-cache";
  std::string here;
  std::string body = colour_network();
  std::atomic<int> status = 200, requests = 0;
  httplib::Server server;
  std::jthread thread;
};

TEST_F(Downloads, HappenOnFirstUseAndOnlyThen) {
  EXPECT_THAT(must(here + build).err, HasSubstr("downloading mine"));
  must(here + build);
  EXPECT_EQ(requests, 1);
  EXPECT_EQ(json("model.json")["mine"]["average"]["all"]["female"].size(), 3U);
  EXPECT_THAT(must(here + "anfe-models verify --catalogue mine.json").out,
              testing::ContainsRegex("mine +ok"));
  EXPECT_THAT(must(here + "anfe-models list").out,
              testing::ContainsRegex("arcface +embedder +174.4 MB +non-commercial research +not downloaded"));
}

TEST_F(Downloads, AreUnpacked) {
  describe({{"hub", "mine.onnx.bz2"}, {"sha256", sha256(body)}, {"bytes", body.size()}});
  std::string packed(10'000, '\0');
  auto length = static_cast<unsigned>(packed.size());
  BZ2_bzBuffToBuffCompress(packed.data(), &length, body.data(), body.size(), 9, 0, 0);
  body = packed.substr(0, length);
  must(here + "anfe-models pull mine --catalogue mine.json");
  EXPECT_EQ(read("cache/anfe/models/mine.onnx"), colour_network());
}

TEST_F(Downloads, ThatFailNameTheCauseAndLeaveNothing) {
  const auto expect = [&](const std::string& cause) {
    const Outcome outcome = run(here + build);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("cannot get mine"), HasSubstr(cause), HasSubstr("as --models")));
    EXPECT_TRUE(fs::is_empty(folder / "cache/anfe/models"));
  };
  status = 403;
  expect("HTTP status 403");
  status = 200;
  body = colour_network(2);
  expect("SHA-256");
}

TEST_F(Downloads, ThatWereDamagedLaterAreFetchedAgain) {
  must(here + build + "; cp model.json first.json; truncate -s 50 cache/anfe/models/mine.onnx");
  expect_failure(here + "anfe-models verify --catalogue mine.json", 1, "damaged: mine");
  must(here + build);
  EXPECT_EQ(read("model.json"), read("first.json"));
}

TEST_F(Downloads, GiveWayToTheUsersFileWhichIsCalledASubstitute) {
  write("own/mine.onnx", colour_network(2));
  EXPECT_THAT(must(here + build + " --models own").out, HasSubstr("mine*"));
  EXPECT_EQ(requests, 0);
  EXPECT_EQ(json("model.json")["mine"]["substitute"], true);
  EXPECT_THAT(must(here + "anfe-models verify --catalogue mine.json --models own").out,
              testing::ContainsRegex("mine +substitute"));
  expect_failure(here + "anfe-eval test -m model.json --catalogue mine.json --no-cache", 1,
                 "made with other weights for mine");
}

using OwnNetworks = Downloads;

TEST_F(OwnNetworks, AreCheckedByShapeAndContent) {
  describe({{"file", "mine.onnx"}, {"input", {{"size", 32}}}});
  write("model.json", "");
  write("mine.onnx", colour_network());
  expect_failure(build, 1, "mine.onnx: cannot load the network: its input has the shape [-1, 3, 16, 16]");
  describe({{"file", "mine.onnx"}});
  write("mine.onnx", colour_network().substr(0, 60));
  expect_failure(build, 1, "damaged, or not an ONNX file");
  write("mine.onnx", colour_network(NAN));
  expect_failure(build, 1, "not numbers");
  describe({{"file", "mine.onnx"}, {"crop", {{"sacle", 2}}}});
  expect_failure(build, 1, "mine.json: mine: unknown key 'sacle'");
  describe({{"like", "arcface"}, {"file", "mine.onnx"}, {"input", {{"deviation", nullptr}}}});
  expect_failure(build, 1, "mine: type must be number, but is null");
  EXPECT_EQ(read("model.json"), "");
}

TEST_F(OwnNetworks, GiveTheSameVectorsInBatches) {
  describe({{"file", "mine.onnx"}});
  write("mine.onnx", colour_network());
  must(build + "; mv model.json single.json; " + build + " --batch 7");
  EXPECT_EQ(read("model.json"), read("single.json"));
}

TEST(SafetensorsFiles, WidenBf16) {
  const std::string header = R"({"w":{"dtype":"BF16","shape":[2],"data_offsets":[0,4]}})";
  const std::string file =
      static_cast<char>(header.size()) + std::string(7, '\0') + header + "\xC0\x3F\x20\xC0";
  EXPECT_THAT(Safetensors(file).read("w").values, testing::ElementsAre(1.5, -2.5));
}

TEST(SafetensorsFiles, ReadOrFailCleanlyWhateverIsDamaged) {
  const std::string header = R"({"w":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}})";
  const float values[] = {1.5, -2};
  const std::string whole = std::string(1, static_cast<char>(header.size())) + std::string(7, '\0') + header +
                            std::string(reinterpret_cast<const char*>(values), sizeof values);
  EXPECT_THAT(Safetensors(whole).read("w", {2}).values, testing::ElementsAreArray(values));
  EXPECT_THAT(error_of([&] { Safetensors(whole).read("w", {3}); }), HasSubstr("shape [3] is needed"));
  std::mt19937 random(1);
  for (std::size_t length = 0; length < whole.size(); ++length) {
    EXPECT_NE(error_of([&] { Safetensors(whole.substr(0, length)).read("w", {2}); }), "");
    std::string changed = whole;
    changed[length] = static_cast<char>(random());
    EXPECT_NO_THROW(error_of([&] { Safetensors(changed).read("w", {2}); }));
  }
}

}  // namespace
}  // namespace anfe::test
