#include "anfe/model/method.hpp"

#include "support/commands.hpp"

namespace anfe::test {
namespace {

TEST(MethodKeys, ComeBackWhateverSlashesTheyHold) {
  for (const char* embedder :
       {"dlib", "hog+vgg16", "hf:a/b", "hf:a/b@v1", "lbp+hf:a/b", "hf:a/b+hf:c/mean+lbp"}) {
    for (const char* dataset : {"", "lfw", "hf:faces/2024+more"}) {
      const Method method{embedder, "mean", parse_size("200"), dataset};
      EXPECT_EQ(parse_method(method.key()), method) << method.key();
    }
  }
  EXPECT_EQ(parse_method("HF:A/B/Whitened").key(), "hf:a/b/whitened/all");
  for (const char* key : {"", "dlib", "hf:a/b", "/mean"})
    EXPECT_THAT(error_of([&] { parse_method(key); }), HasSubstr("is not EMBEDDER/RULE/SIZE"));
}

}  // namespace
}  // namespace anfe::test
