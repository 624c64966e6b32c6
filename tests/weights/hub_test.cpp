#include "anfe/base/digest.hpp"
#include "anfe/base/text.hpp"
#include "anfe/inference/safetensors.hpp"
#include "anfe/weights/hub_name.hpp"
#include "fake_hub.hpp"

namespace anfe::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::IsEmpty;

TEST(HubNames, BecomeFileNamesAndComeBack) {
  EXPECT_EQ(name_for_files("hf:google/vit-base"), "hf--google--vit-base");
  for (const char* name : {"hf:a/b", "hf:a-b_c/d.e-f@v1.0", "dinov2", "lbp-size32", "hf--alone"})
    EXPECT_EQ(name_from_file(name_for_files(name)), name);
}

TEST(HubNames, AreOnlyWhatTheHubCouldHave) {
  EXPECT_EQ(parse_hub_name("HF:Owner/Name").repository, "Owner/Name");
  EXPECT_EQ(parse_hub_name("hf:owner/name@v2").revision, "v2");
  for (const char* name : {"hf:", "hf:name", "hf:/name", "hf:owner/", "hf:a/b/c", "hf:../b", "hf:a/..",
                           "hf:a--b/c", "hf:a/b?c", "hf:a/b c", "hf:a/b@", "hf:a/b@../c", "hf:a-/b"})
    EXPECT_THAT(error_of([&] { parse_hub_name(name); }), HasSubstr("is not hf:OWNER/NAME")) << name;
}

class HubModels : public WithHub {
 protected:
  /// Embeds the test sample into `vectors`, and gives the array.
  std::string vectors_of(const std::string& name, const std::string& variables = "") const {
    must(here + variables + " anfe-embed test -o vectors --detector none --no-cache --embedder " + name);
    return read("vectors/" + name_for_files(lower_case(name)) + ".npy");
  }

  void expect_refusal(const Repository& files, const std::string& words) {
    publish("lab/odd", files);
    expect_failure(here + "anfe-models pull hf:lab/odd", 1, words);
    EXPECT_FALSE(exists("cache/anfe/models/hub/hf--lab--odd.json"));
  }

  const std::string offline = "HF_HUB_OFFLINE=1";
};

TEST_F(HubModels, ArePinnedAtFirstUseAndThenNeedNoNetwork) {
  const std::string commit = publish("Lab/Tiny", random_vit());
  const std::string first = vectors_of("hf:Lab/Tiny");
  const Json pin = json("cache/anfe/models/hub/hf--lab--tiny.json");
  EXPECT_EQ(pin["hub"], "Lab/Tiny/resolve/" + commit + "/model.safetensors");
  EXPECT_EQ(pin["sha256"], sha256(random_vit()["model.safetensors"]));
  EXPECT_EQ(
      pin["input"],
      Json::parse(R"({"size": 32, "mean": [127.5, 127.5, 127.5], "deviation": [127.5, 127.5, 127.5]})"));

  const std::string newer = publish("Lab/Tiny", random_vit(2));
  take_requests();
  EXPECT_EQ(vectors_of("hf:lab/tiny"), first);
  EXPECT_EQ(vectors_of("hf:lab/tiny", offline), first);
  EXPECT_THAT(take_requests(), IsEmpty());
  EXPECT_NE(vectors_of("hf:lab/tiny@" + newer), first);
  EXPECT_FALSE(exists("vectors/hf--lab--tiny.npy"));
  EXPECT_THAT(must(here + "anfe-models list").out, ContainsRegex("hf:lab/tiny +embedder .* mit "));
  EXPECT_THAT(must(here + "anfe-models verify").out, ContainsRegex("hf:lab/tiny +ok"));
}

TEST_F(HubModels, ArePulledInTheLetterCaseThatWasTyped) {
  publish("Lab/Tiny", random_vit());
  must(here + "anfe-models pull hf:Lab/Tiny hf:lab/tiny");
  EXPECT_EQ(take_requests().at(0), "/api/models/Lab/Tiny/revision/main");
}

TEST_F(HubModels, LeaveTheTextTowerOnTheHub) {
  publish("lab/clip", random_clip());
  EXPECT_THAT(vectors_of("hf:lab/clip"), HasSubstr("(30, 12)"));
  const std::string stored = must("cat cache/anfe/models/hub/*.safetensors").out;
  EXPECT_TRUE(Safetensors(stored).contains("visual_projection.weight"));
  EXPECT_LT(stored.size(), random_clip()["model.safetensors"].size() / 2);
  EXPECT_EQ(json("cache/anfe/models/hub/hf--lab--clip.json")["sha256"], sha256(stored));

  must("truncate -s 100 cache/anfe/models/hub/*.safetensors");
  EXPECT_THAT(must(here + "anfe-models pull hf:lab/clip").err, HasSubstr("is damaged"));
  EXPECT_TRUE(must("cat cache/anfe/models/hub/*.safetensors").out == stored);
}

TEST_F(HubModels, ArePinnedOnceByFourProcesses) {
  publish("lab/clip", random_clip());
  must(here + "seq 4 | xargs -P4 -I{} anfe-models pull hf:lab/clip");
  EXPECT_EQ(std::ranges::count(take_requests(), "/api/models/lab/clip/revision/main"), 1);
}

TEST_F(HubModels, ServeEveryCommandUnderTheirName) {
  publish("lab/tiny_vit", random_vit());
  publish("lab/clip", random_clip());
  const std::string both = " --detector none --no-cache --embedder hf:lab/tiny_vit,hf:lab/clip,lbp";
  must(here + "anfe-embed train -o vectors" + both + " && anfe-build vectors -o model.json --sizes 5");
  must(here + "anfe-eval test -m model.json -o results.json --no-cache --figures figures --html page.html");
  EXPECT_EQ(summary_of(json("results.json"), "hf:lab/clip/whitened/all")["classified"], 30);
  EXPECT_THAT(
      must("anfe-report results.json --mcnemar --rows hf:lab/clip/mean/5,lbp/mean --format latex").out,
      HasSubstr("hf:lab/clip/mean/5"));
  EXPECT_THAT(must("anfe-report results.json --format latex").out, HasSubstr("hf:lab/tiny\\_vit"));
  EXPECT_THAT(must("anfe-report results.json --format csv").out, HasSubstr("\nhf:lab/tiny_vit,mean,"));
  EXPECT_THAT(must("find figures -mindepth 1").out, AllOf(HasSubstr("hf-lab-clip"), Not(HasSubstr(":"))));
  EXPECT_THAT(must(here + "anfe-predict -m model.json test/male/01.jpg").out, HasSubstr("p_female"));

  write("joined.json", R"({"heads": [{"embedders": ["lbp+hf:lab/clip", "hf:lab/clip"], "classifier": "mean"}],
      "ensembles": [{"rule": "both", "members": ["lbp+hf:lab/clip/mean", "hf:lab/clip/mean"]}]})");
  must(here + "anfe-compare vectors --recipe joined.json --folds 2 -o joined-results.json");
  EXPECT_THAT(must("anfe-report joined-results.json").out, HasSubstr("lbp+hf:lab/clip"));
}

TEST_F(HubModels, JoinThePapersRecipeAsAnyEmbedderDoes) {
  publish("lab/tiny", random_vit());
  const std::string compare =
      here + "anfe-compare train --detector none --no-cache --folds 2 -o results.json ";
  must(compare + "--recipe anfe --embedder hf:lab/tiny,lbp");
  std::vector<std::string> rows;
  const Json summary = json("results.json")["summary"];
  for (const Json& row : summary) rows.push_back(join({row["embedder"], row["rule"]}, " "));
  EXPECT_THAT(rows, testing::UnorderedElementsAre("hf:lab/tiny mean", "lbp mean", "hf:lab/tiny whitened",
                                                  "lbp whitened", "ensemble whitened"));
  expect_failure(compare + "--recipe bagging --embedder hf:lab/tiny", 2, "the recipe anfe takes any");
  expect_failure(compare + "--recipe anfe --embedder dinvo2", 2, "unknown embedder 'dinvo2'");
}

TEST_F(HubModels, CanBeChangedInACatalogue) {
  publish("lab/tiny", random_vit());
  write("mine.json", R"({"models": {"larger": {"like": "hf:lab/tiny", "input": {"size": 48}},
                                    "calmer": {"like": "hf:lab/tiny", "transformer": {"epsilon": 0.1}}}})");
  must(here +
       "anfe-embed test -o out --detector none --catalogue mine.json --embedder larger,calmer,hf:lab/tiny");
  EXPECT_NE(read("out/larger.npy"), read("out/hf--lab--tiny.npy"));
  EXPECT_NE(read("out/calmer.npy"), read("out/hf--lab--tiny.npy")) << "the design is part of the cache key";
  EXPECT_EQ(must("ls cache/anfe/models/hub/*.safetensors | wc -l").out, "1\n");
}

TEST_F(HubModels, ThatCannotBeBuiltAreRefusedWithTheCause) {
  const auto with = [](const std::string& path, const std::string& bytes) {
    Repository files = random_vit();
    files[path] = bytes;
    return files;
  };
  const auto renamed = [](const std::string& path, const std::string& to) {
    Repository files = random_vit();
    files[to] = files.extract(path).mapped();
    return files;
  };
  expect_refusal(with("config.json", R"({"architecture": "resnet18"})"), "examples/export-timm.py");
  expect_refusal(with("config.json", R"({"model_type": "swin"})"), "its architecture is 'swin'");
  expect_refusal(with("config.json", R"({"model_type": "vit", "auto_map": {}})"), "which ANFE never runs");
  expect_refusal(with("config.json", R"({"model_type": "vit", "hidden_size": -1})"),
                 "config.json: 'hidden_size'");
  expect_refusal(with("config.json", "<html>"), "config.json: not valid JSON");
  expect_refusal(with("preprocessor_config.json", R"({"image_mean": [1, 2]})"), "preprocessor_config.json: ");
  expect_refusal(renamed("preprocessor_config.json", "other"), "it has no preprocessor_config.json");
  expect_refusal(renamed("model.safetensors", "pytorch_model.bin"), "PyTorch's own files");
  expect_refusal(renamed("model.safetensors", "model.safetensors.index.json"), "divided among several files");
  expect_refusal(with("model.safetensors", "not a file of weights"), "not a safetensors file");

  const std::string header =
      R"({"w": {"dtype": "BF16", "shape": [600000000], "data_offsets": [0, 1200000000]}})";
  const std::string length = std::string(1, static_cast<char>(header.size())) + std::string(7, '\0');
  expect_refusal(with("model.safetensors", length + header), "1200.0 MB of 16-bit weights");

  expect_failure(here + "anfe-models pull hf:lab/absent", 1, "check the name");
  expect_failure(here + offline + " anfe-models pull hf:lab/odd", 1,
                 "cannot get hf:lab/odd: HF_HUB_OFFLINE is set");
  expect_failure(here + "anfe-build train -o model.json --embedder hf:odd", 2, "is not hf:OWNER/NAME");
}

TEST_F(HubModels, WhoseWeightsDoNotSuitTheirSettingsDoNotLoad) {
  Repository files = random_vit();
  files["config.json"] =
      R"({"model_type": "vit", "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2})";
  publish("lab/short", files);
  expect_failure(here + "anfe-embed test -o out --detector none --embedder hf:lab/short", 1,
                 "it has no tensor encoder.layer.1.");
}

TEST_F(HubModels, ComeFromHuggingFacesCacheWhichStaysAsItIs) {
  publish("Lab/Clip", random_clip());
  const std::string downloaded = vectors_of("hf:lab/clip");
  const std::string digest = json("cache/anfe/models/hub/hf--lab--clip.json")["sha256"];
  must("rm -r cache");
  put_in_hub_cache("Lab/Clip", random_clip());
  const std::string state = "find hub-cache -printf '%p %s %C@\\n' | sort";
  const std::string before = must(state).out;
  EXPECT_EQ(vectors_of("hf:lab/clip", offline), downloaded);
  EXPECT_EQ(json("cache/anfe/models/hub/hf--lab--clip.json")["sha256"], digest);
  EXPECT_EQ(must("find cache -name '*.safetensors'").out, "");
  EXPECT_THAT(must(here + "anfe-models verify").out, ContainsRegex("hf:lab/clip +ok .*hub-cache"));
  EXPECT_EQ(must(state).out, before);

  must("printf xx | dd conv=notrunc bs=1 of=$(echo hub-cache/*/snapshots/*/model.safetensors) seek=" +
       std::to_string(random_clip()["model.safetensors"].size() - 2));
  const std::string damaged = must(state).out;
  EXPECT_EQ(vectors_of("hf:lab/clip"), downloaded);
  must("rm -r cache");
  EXPECT_EQ(vectors_of("hf:lab/clip"), downloaded) << "damage is not pinned";
  EXPECT_EQ(must(state).out, damaged);
}

TEST_F(HubModels, ACataloguesFileIsFoundInThatCacheUnderAnyRevision) {
  const Repository files = random_vit();
  put_in_hub_cache("lab/tiny", files);
  const Json entry = {{"hub", "lab/tiny/resolve/earlier/model.safetensors"},
                      {"sha256", sha256(files.at("model.safetensors"))}};
  write("mine.json", to_text({{"models", {{"mine", entry}}}}));
  must("mkdir home; mv hub-cache home/hub");
  const std::string pull = "anfe-models pull mine --catalogue mine.json";
  EXPECT_THAT(must(here + "unset HF_HUB_CACHE HUGGINGFACE_HUB_CACHE; HF_HOME=home " + pull).out,
              HasSubstr("home/hub/models--lab--tiny/blobs"));
  EXPECT_THAT(take_requests(), IsEmpty());
}

TEST_F(HubModels, ADamagedPinStopsOnlyItsOwnModel) {
  write("cache/anfe/models/hub/hf--lab--tiny.json", "{");
  must(here + "anfe-models list");
  expect_failure(here + "anfe-models pull hf:lab/tiny", 1, "hub/hf--lab--tiny.json");
}

TEST_F(HubModels, AskForNoFileButTheSettingsAndTheWeights) {
  Repository files = random_vit();
  files["modeling.py"] = files["pytorch_model.bin"] = "code";
  publish("lab/tiny", files);
  vectors_of("hf:lab/tiny");
  EXPECT_THAT(take_requests(), Each(ContainsRegex("^/api/|config.json$|model.safetensors$")));
}

}  // namespace
}  // namespace anfe::test
