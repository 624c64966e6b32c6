#include "anfe/base/locations.hpp"
#include "support/faces.hpp"

namespace anfe::test {
namespace {

/// An installation finds its modules from where its first library lies. This one has none.
class WithoutLibTorch : public WithSample {
 protected:
  WithoutLibTorch() {
    must("mkdir lib share; cp " + quote(library_folder() / "libanfe_base.so") + " lib; ln -s " +
         quote(shipped_folder()) + " share");
  }

  static std::string there(const std::string& command) {
    return "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/lib/libanfe_base.so " + command +
           " --detector none --no-cache -o out.json";
  }
};

TEST_F(WithoutLibTorch, NetworksAreRefusedBeforeAnyImageIsRead) {
  write("dense.json", R"({"format": 1, "heads": [{"embedders": ["lbp"], "classifier": "dense"}]})");
  for (const char* command :
       {"anfe-train train --network anfenet", "anfe-train train --network cnn",
        "anfe-build train --embedder lbp --classifier dense", "anfe-build train --recipe dense.json",
        "anfe-compare train --recipe dense.json"}) {
    const Outcome outcome = run(there(command));
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr("needs LibTorch"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("accepted")));
  }
}

TEST_F(WithoutLibTorch, OtherClassifiersAreTrained) {
  must(there("anfe-build train --embedder lbp --classifier svm"));
  EXPECT_TRUE(exists("out.json"));
}

}  // namespace
}  // namespace anfe::test
