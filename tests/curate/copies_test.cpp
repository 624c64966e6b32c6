#include <random>

#include "anfe/pipeline/hashing.hpp"
#include "fixture.hpp"

namespace anfe::test {
namespace {

using Hashes = std::vector<std::optional<PictureHash>>;

PictureHash hashed(const cv::Mat& picture, int quality = 95) {
  return hash_picture(decode_image(encode_jpeg(picture, quality)));
}

PictureHash random_hash(std::mt19937_64& random) {
  PictureHash hash;
  for (std::uint8_t& cell : hash.cells) cell = 50 + random() % 150;
  return hash;
}

TEST(Copies, AreJoinedAndLookAlikesAreNot) {
  Hashes hashes;
  std::vector<Rows> expected;
  for (int i = 0; i < 60; ++i) {
    const cv::Mat original = portrait(both_labels[i % 2], i / 2);
    expected.emplace_back();
    for (const PictureHash& copy :
         {hashed(original), hashed(resized(original, 0.47), 70), hashed(original, 30),
          hashed(resized(original, 1.7)), hashed(mirrored(original)),
          hashed(mirrored(resized(original, 0.3)), 60)}) {
      expected.back().push_back(hashes.size());
      hashes.emplace_back(copy);
    }
  }
  EXPECT_EQ(find_copies(hashes).sets(), expected);
}

TEST(Copies, DifferentFacesOnOneBackgroundAreNone) {
  Hashes hashes;
  for (int i = 0; i < 20; ++i) {
    cv::Mat card = resized(blotches(0), 5);
    portrait(both_labels[i % 2], i).copyTo(card(cv::Rect(20, 100, 192, 192)));
    hashes.emplace_back(hashed(card));
  }
  EXPECT_EQ(find_copies(hashes).sets().size(), hashes.size());
}

TEST(Copies, DifferentDarkPicturesAreNone) {
  Hashes hashes;
  for (int i = 0; i < 30; ++i) hashes.emplace_back(hashed(portrait(Label::male, i) / 12));
  EXPECT_EQ(find_copies(hashes).sets().size(), hashes.size());
}

TEST(Copies, AreFoundAmongManyOthers) {
  std::mt19937_64 random(1);
  constexpr std::size_t count = 10'000;
  Hashes hashes;
  for (std::size_t i = 0; i < count; ++i) {
    PictureHash hash = random_hash(random);
    hashes.emplace_back(hash);
    for (std::uint8_t& cell : hash.cells) cell += random() % 7;
    for (auto row = hash.cells.begin(); i % 2 && row != hash.cells.end(); row += PictureHash::side)
      std::reverse(row, row + PictureHash::side);
    hashes.emplace_back(hash);
  }
  DisjointSets copies = find_copies(hashes);
  for (std::size_t row = 0; row < hashes.size(); ++row) ASSERT_EQ(copies.first_of(row), row / 2 * 2);
}

TEST(Copies, ACopyOfACopyIsOneAndUnreadableFilesAreNone) {
  const auto brighter_by = [](int levels) {
    std::mt19937_64 random(2);
    PictureHash hash = random_hash(random);
    for (std::uint8_t& cell : hash.cells) cell += levels;
    return hash;
  };
  EXPECT_FALSE(are_copies(brighter_by(0), brighter_by(16)));
  Hashes hashes = {brighter_by(0), {}, brighter_by(16), {}, brighter_by(8)};
  EXPECT_THAT(find_copies(hashes).sets(), ElementsAre(Rows{0, 2, 4}, Rows{1}, Rows{3}));
  hashes.assign(100'000, brighter_by(0));
  EXPECT_EQ(find_copies(hashes).sets().size(), 1);
}

TEST(Copies, AHashReadsBackFromItsTextAndFromNoOther) {
  std::mt19937_64 random(3);
  const PictureHash hash = random_hash(random);
  const std::string text = to_string(hash);
  EXPECT_EQ(parse_picture_hash(text), hash);
  for (std::size_t length = 0; length < text.size(); ++length)
    EXPECT_NE(error_of([&] { parse_picture_hash(text.substr(0, length)); }), "") << length;
}

}  // namespace
}  // namespace anfe::test
