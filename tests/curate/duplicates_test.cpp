#include "anfe/curate/duplicates.hpp"

#include <random>

#include "anfe/base/random.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

HashedFile hashed(const cv::Mat& picture, int quality = 95) {
  return {.hash = hash_image(decode_image(encode_jpeg(picture, quality)))};
}

HashBits with_flips(HashBits bits, int count, std::uint64_t seed) {
  Rows positions = all_rows(256);
  shuffle(positions, seed);
  for (int i = 0; i < count; ++i) bits[positions[i] / 64] ^= std::uint64_t{1} << (positions[i] % 64);
  return bits;
}

TEST(Duplicates, CopiesAreJoinedAndLookAlikesAreNot) {
  std::vector<HashedFile> files;
  std::vector<Rows> expected;
  for (int i = 0; i < 60; ++i) {
    const cv::Mat original = portrait(both_labels[i % 2], i / 2);
    expected.push_back({files.size(), files.size() + 1, files.size() + 2, files.size() + 3});
    files.insert(files.end(), {hashed(original), hashed(resized(original, 0.47), 70), hashed(original, 30),
                               hashed(resized(original, 1.7))});
  }
  EXPECT_EQ(find_copies(files, 2).sets(), expected);
}

TEST(Duplicates, DifferentFacesOnOneBackgroundAreNotCopies) {
  std::vector<HashedFile> files;
  for (int i = 0; i < 20; ++i) {
    cv::Mat card = resized(blotches(0), 5);
    portrait(both_labels[i % 2], i).copyTo(card(cv::Rect(20, 100, 192, 192)));
    files.push_back(hashed(card));
  }
  EXPECT_EQ(find_copies(files, 1).sets().size(), files.size());
}

TEST(Duplicates, TheLimitsAreExactWhateverTheJobs) {
  std::mt19937_64 random(1);
  const auto random_bits = [&] { return HashBits{random(), random(), random(), random()}; };
  std::vector<HashedFile> files;
  std::vector<bool> is_copy;
  for (int i = 0; i < 400; ++i) {
    ImageHash hash{random_bits()};
    files.push_back({.hash = hash});
    hash.bits = with_flips(hash.bits, max_differing_bits + i % 2, i);
    hash.patches[i % 64].fill(max_patch_difference + i / 2 % 2);
    files.push_back({.hash = hash});
    is_copy.push_back(i % 4 == 0);
  }
  for (const int jobs : {1, 3}) {
    DisjointSets copies = find_copies(files, jobs);
    for (std::size_t i = 0; i < is_copy.size(); ++i)
      EXPECT_EQ(copies.first_of(2 * i + 1), is_copy[i] ? 2 * i : 2 * i + 1);
  }
}

TEST(Duplicates, ACopyOfACopyIsOneAndUnreadableFilesAreNone) {
  const auto at = [](int distance) { return HashedFile{.hash = ImageHash{with_flips({}, distance, 0)}}; };
  std::vector<HashedFile> files = {at(0), {}, at(2 * max_differing_bits), {}, at(max_differing_bits)};
  EXPECT_THAT(find_copies(files, 2).sets(), ElementsAre(Rows{0, 2, 4}, Rows{1}, Rows{3}));
  files.assign(100'000, at(0));
  EXPECT_EQ(find_copies(files, 2).sets().size(), 1);
}

}  // namespace
}  // namespace anfe::test
