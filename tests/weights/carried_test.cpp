#include "anfe/base/digest.hpp"
#include "anfe/inference/graph.hpp"
#include "anfe/weights/store.hpp"
#include "fake_hub.hpp"

namespace anfe::test {
namespace {

using testing::IsEmpty;

/// An embedder whose vector is the picture itself.
std::string pixel_network() {
  GraphBuilder graph({any_size, 3, 16, 16});
  return graph.finish(graph.add("Flatten", {GraphBuilder::input()}));
}

/// A colleague has the model file, and neither the maker's cache nor their catalogue.
class CarriedDescriptions : public WithHub {
 protected:
  void build_with(const Json& entry) const {
    write("maker/mine.json", to_text({{"models", {{"mine", entry}}}}));
    must(here + build + "--catalogue maker/mine.json --embedder mine");
  }

  const Json own_network = {
      {"file", "nets/own.onnx"}, {"input", {{"size", 16}}}, {"crop", {{"box", "square"}}}};
  const std::string build = "anfe-build train test -o model.json --detector none --no-cache ";
  const std::string label = "anfe-predict -m model.json test/male/01.jpg test/female/01.jpg";
  const std::string colleague = here + "export XDG_CACHE_HOME=$PWD/colleague; ";
};

TEST_F(CarriedDescriptions, KeepAHubModelAtItsRevision) {
  const std::string commit = publish("lab/clip", random_clip());
  must(here +
       "anfe-embed train -o vectors --detector none --embedder hf:lab/clip,lbp; anfe-build vectors -o "
       "model.json");
  const Json model = json("model.json");
  EXPECT_THAT(model["hf:lab/clip"]["description"]["hub"].get<std::string>(), HasSubstr(commit));
  EXPECT_EQ(model["hf:lab/clip"]["description"]["sha256"], model["hf:lab/clip"]["weights_sha256"]);
  EXPECT_FALSE(model["lbp"].contains("description"));
  const std::string answers = must(here + label).out;

  publish("lab/clip", random_clip(2));
  must(colleague + "anfe-models pull hf:lab/clip");
  const std::string pin = read("colleague/anfe/models/hub/hf--lab--clip.json");
  expect_failure(colleague + "HF_HUB_OFFLINE=1 " + label, 1,
                 "anfe-models pull hf:lab/clip --model model.json");
  must(colleague + "anfe-models pull --model model.json");
  EXPECT_EQ(must(colleague + "HF_HUB_OFFLINE=1 " + label).out, answers);
  EXPECT_EQ(read("colleague/anfe/models/hub/hf--lab--clip.json"), pin);
}

TEST_F(CarriedDescriptions, FindAUsersOwnFileInTheModelsFolderAlone) {
  write("maker/nets/own.onnx", pixel_network());
  build_with(own_network);
  EXPECT_EQ(json("model.json")["mine"]["description"]["file"], "own.onnx");
  const std::string answers = must(here + label + " --catalogue maker/mine.json").out;
  write("own.onnx", pixel_network());
  expect_failure(colleague + label, 1, "Put own.onnx in a folder and give that as --models");
  EXPECT_EQ(must(colleague + label + " --models maker/nets").out, answers);
}

TEST_F(CarriedDescriptions, LeaveOutAnotherHostsAddress) {
  write("maker/nets/own.onnx", pixel_network());
  Json entry = own_network;
  entry.update(
      {{"file", "own.onnx"}, {"url", "http://127.0.0.1:1/own.onnx"}, {"sha256", sha256(pixel_network())}});
  write("cache/anfe/models/own.onnx", pixel_network());
  build_with(entry);
  EXPECT_THAT(read("model.json"), Not(HasSubstr("127.0.0.1")));
  must(colleague + label + " --models maker/nets");
}

TEST_F(CarriedDescriptions, OfAVariantUseTheKnownNetworksWeights) {
  build_with({{"like", "anfenet"}, {"mirror", true}});
  EXPECT_EQ(must(colleague + label).out, must(here + label + " --catalogue maker/mine.json").out);
  EXPECT_THAT(take_requests(), IsEmpty());

  write("variant.json", R"({"models": {"mine": {"like": "dlib", "mirror": true}}})");
  const Catalogue maker = load_catalogue({folder / "variant.json"});
  const Catalogue other = load_catalogue({}, {{"mine", portable_definition(maker.back()), "model.json"}});
  EXPECT_EQ(other.back().url, named(other, "dlib", "network").url);
}

TEST_F(CarriedDescriptions, MayNameNoOtherHostOrPath) {
  write("maker/nets/own.onnx", pixel_network());
  build_with(own_network);
  const std::string honest = read("model.json");
  const auto expect_refusal = [&](const Json& change, const std::string& words) {
    write("model.json", honest);
    edit("model.json", [&](Json& model) {
      model["mine"]["description"]["sha256"] = sha256(pixel_network());
      model["mine"]["description"].update(change);
    });
    for (const std::string& command : {label, std::string("anfe-eval test -m model.json"),
                                       std::string("anfe-models pull -m model.json")}) {
      const Outcome outcome = run(colleague + command + " --models maker");
      EXPECT_EQ(outcome.status, 1) << change;
      EXPECT_THAT(outcome.err,
                  testing::AllOf(HasSubstr("model.json: the description of mine"), HasSubstr(words)));
    }
  };
  const std::string rule = "may name only a file on the hub";
  const std::string own_server(trim(must(here + "echo $HF_ENDPOINT").out));
  expect_refusal({{"url", own_server + "/own.onnx"}}, rule);
  expect_refusal({{"published_as", "nets/own.onnx"}}, rule);
  for (const std::string& file : std::vector<std::string>{"nets/own.onnx", "../maker/nets/own.onnx",
                                                          folder / "maker/nets/own.onnx", "..", ""})
    expect_refusal({{"file", file}}, rule);
  for (const std::string& hub : std::vector<std::string>{
           "api/whoami", "a/b/resolve/main/../../x", "/a/b/resolve/main/x", "a/b/resolve/main/%2e%2e",
           "a/b/resolve/main/x?y", own_server + "/a/b/resolve/main/x"})
    expect_refusal({{"hub", hub}}, rule);
  expect_refusal({{"hub", "a/b/resolve/main/x"}, {"sha256", "../" + std::string(61, 'a')}},
                 "needs its 'sha256'");
  expect_refusal({{"like", "hf:lab/tiny"}}, "unknown key 'like'");
  expect_refusal({{"kind", "detector"}}, "only embedders");
  EXPECT_THAT(take_requests(), IsEmpty());
  EXPECT_THAT(error_of([] { load_catalogue({}, {{"yunet", R"({"file": "x.onnx"})", "model.json"}}); }),
              HasSubstr("only embedders"));
}

TEST_F(CarriedDescriptions, CannotReplaceAnotherNetworksDownload) {
  const std::string commit = publish("lab/own", {{"own.onnx", pixel_network()}});
  Json entry = own_network;
  entry.update({{"file", "arcface.onnx"},
                {"hub", "lab/own/resolve/" + commit + "/own.onnx"},
                {"sha256", sha256(pixel_network())}});
  build_with(entry);
  write("colleague/anfe/models/arcface.onnx", "the real one");
  must(colleague + label);
  EXPECT_EQ(read("colleague/anfe/models/arcface.onnx"), "the real one");
}

}  // namespace
}  // namespace anfe::test
