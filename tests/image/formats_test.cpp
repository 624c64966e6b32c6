#include <libheif/heif.h>

#include <cstdio>
#include <cstdlib>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <random>

#include "anfe/base/text.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/image/pyramid.hpp"
#include "support/faces.hpp"

// It needs <cstdio> first.
#include <jpeglib.h>

namespace anfe::test {
namespace {

/// Not square, so that a wrong turn shows.
cv::Mat portrait() {
  return read_image(source_path("data/sample/test/female/01.jpg")).pixels.colRange(0, 176).clone();
}

std::string encoded(const std::string& extension, const cv::Mat& pixels,
                    const std::vector<int>& options = {}) {
  std::vector<uchar> bytes;
  cv::imencode(extension, pixels, bytes, options);
  return {bytes.begin(), bytes.end()};
}

cv::Mat converted(const cv::Mat& pixels, int conversion) {
  cv::Mat result;
  cv::cvtColor(pixels, result, conversion);
  return result;
}

std::string cmyk_jpeg(const cv::Mat& pixels) {
  cv::Mat inks = converted(pixels, cv::COLOR_BGR2RGBA);  // Adobe's inverted inks, with no black
  jpeg_error_mgr errors{};
  jpeg_compress_struct encoder{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&encoder);
  std::string bytes(1'000'000, '\0');
  auto* buffer = reinterpret_cast<unsigned char*>(bytes.data());
  unsigned long size = bytes.size();
  jpeg_mem_dest(&encoder, &buffer, &size);
  encoder.image_width = inks.cols;
  encoder.image_height = inks.rows;
  encoder.input_components = 4;
  encoder.in_color_space = JCS_CMYK;
  jpeg_set_defaults(&encoder);
  jpeg_start_compress(&encoder, TRUE);
  for (int y = 0; y < inks.rows; ++y) {
    JSAMPROW row = inks.ptr(y);
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  return bytes.substr(0, size);
}

void write_heic(const fs::path& path, const cv::Mat& pixels) {
  heif_context* context = heif_context_alloc();
  heif_encoder* encoder = nullptr;
  heif_image* image = nullptr;
  heif_context_get_encoder_for_format(context, heif_compression_HEVC, &encoder);
  heif_image_create(pixels.cols, pixels.rows, heif_colorspace_RGB, heif_chroma_interleaved_RGB, &image);
  heif_image_add_plane(image, heif_channel_interleaved, pixels.cols, pixels.rows, 8);
  int stride = 0;
  std::uint8_t* plane = heif_image_get_plane(image, heif_channel_interleaved, &stride);
  cv::cvtColor(pixels, cv::Mat(pixels.size(), CV_8UC3, plane, stride), cv::COLOR_BGR2RGB);
  heif_context_encode_image(context, image, encoder, nullptr, nullptr);
  heif_context_write_to_file(context, path.c_str());
  heif_image_release(image);
  heif_encoder_release(encoder);
  heif_context_free(context);
}

/// A file that shows `upright` to a reader who obeys the tag.
std::string with_orientation(const std::string& extension, const cv::Mat& upright, int orientation) {
  cv::Mat stored = upright.clone();
  if (orientation == 2 || orientation == 7) cv::flip(stored, stored, 1);
  if (orientation == 4 || orientation == 5) cv::flip(stored, stored, 0);
  if (orientation == 3) cv::rotate(stored, stored, cv::ROTATE_180);
  if (orientation == 6) cv::rotate(stored, stored, cv::ROTATE_90_COUNTERCLOCKWISE);
  if (orientation == 5 || orientation >= 7) cv::rotate(stored, stored, cv::ROTATE_90_CLOCKWISE);
  std::vector<uchar> exif = {'M', 'M',  0, 42, 0, 0, 0, 8, 0, 1,
                             1,   0x12, 0, 3,  0, 0, 0, 1, 0, static_cast<uchar>(orientation),
                             0,   0,    0, 0,  0, 0};
  std::vector<uchar> bytes;
  cv::imencodeWithMetadata(extension, stored, {cv::IMAGE_METADATA_EXIF},
                           std::vector<std::vector<uchar>>{exif}, bytes);
  return {bytes.begin(), bytes.end()};
}

std::uint32_t png_checksum(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

double mean_difference(const cv::Mat& a, const cv::Mat& b) {
  return cv::norm(a, b, cv::NORM_L1) / (3.0 * a.total());
}

TEST(Decoding, ObeysAllEightOrientations) {
  for (const char* extension : {".jpg", ".png", ".webp"}) {
    for (int orientation = 1; orientation <= 8; ++orientation) {
      const Image image = decode_image(with_orientation(extension, portrait(), orientation));
      ASSERT_EQ(image.size, portrait().size()) << extension << orientation;
      EXPECT_LT(mean_difference(image.pixels, portrait()), 2) << extension << orientation;
    }
  }
}

TEST(Decoding, ShowsWhiteWhereAnImageIsTransparent) {
  cv::Mat cut_out = converted(portrait(), cv::COLOR_BGR2BGRA), seen = portrait();
  cut_out.colRange(0, 80) -= cv::Scalar(0, 0, 0, 255);
  seen.colRange(0, 80) = cv::Scalar::all(255);
  for (const char* extension : {".png", ".webp", ".avif", ".gif"})
    EXPECT_LT(mean_difference(decode_image(encoded(extension, cut_out)).pixels, seen), 12) << extension;
  cut_out -= cv::Scalar(0, 0, 0, 255);  // an alpha channel that was never filled
  EXPECT_EQ(mean_difference(decode_image(encoded(".png", cut_out)).pixels, portrait()), 0);
}

TEST(Decoding, ReducesAVeryLargePictureButKeepsItsSize) {
  for (const char* extension : {".jpg", ".png", ".bmp"}) {
    const Image image = decode_image(encoded(extension, cv::Mat::zeros(8000, 8200, CV_8U)));
    EXPECT_EQ(image.size, cv::Size(8200, 8000)) << extension;
    EXPECT_EQ(image.pixels.size(), cv::Size(4100, 4000)) << extension;
  }
  EXPECT_EQ(decode_image(encoded(".jpg", cv::Mat::zeros(64, 20'000, CV_8U))).pixels.cols, 20'000);
}

// The files claim 20,000 x 20,000 pixels, which OpenCV's own limit allows, and hold next to none.
TEST(Decoding, RefusesTooManyPixelsFromTheHeaderAlone) {
  const auto with_size = [](const char* extension, std::size_t offset, std::string_view size) {
    return encoded(extension, cv::Mat::zeros(8, 8, CV_8UC3)).replace(offset, size.size(), size);
  };
  using namespace std::string_view_literals;
  for (const std::string& file :
       {with_size(".bmp", 18, "\x20\x4E\0\0\x20\x4E\0\0"sv), with_size(".gif", 6, "\x20\x4E\x20\x4E"sv),
        with_size(".ras", 4, "\0\0\x4E\x20\0\0\x4E\x20"sv), std::string("P6 20000 20000 255 ..."),
        std::string("PF\n20000 20000\n-1\n...")}) {
    EXPECT_EQ(error_of([&] { decode_image(file); }),
              "20000 x 20000 pixels, above the limit of 256 megapixels")
        << file.substr(0, 2);
  }
}

TEST(Decoding, LeavesOpenCvsSettingsAlone) {
  const auto level = cv::utils::logging::getLogLevel();
  decode_image(encoded(".bmp", portrait()));
  EXPECT_EQ(cv::utils::logging::getLogLevel(), level);
  EXPECT_EQ(std::getenv("OPENCV_IO_MAX_IMAGE_PIXELS"), nullptr);
}

TEST(Decoding, TakesSixteenBits) {
  cv::Mat deep;
  portrait().convertTo(deep, CV_16U, 257);
  for (const char* extension : {".png", ".tiff"})
    EXPECT_EQ(mean_difference(decode_image(encoded(extension, deep)).pixels, portrait()), 0) << extension;
}

TEST(Decoding, TakesAJpegThatLacksOnlyItsEndMark) {
  const std::string trailers[] = {"", std::string(500, '\0'),
                                  std::string("\0\0\x01\nImage_UTC_Data15SEFT", 24),
                                  encode_jpeg(portrait()).substr(0, 300)};
  for (int quality = 50; quality < 100; ++quality) {
    const std::string whole = encoded(
        ".jpg", portrait(), {cv::IMWRITE_JPEG_QUALITY, quality, cv::IMWRITE_JPEG_PROGRESSIVE, quality % 2});
    for (const std::string& trailer : trailers) {
      const Image image = decode_image(whole.substr(0, whole.size() - 2) + trailer);
      EXPECT_EQ(mean_difference(image.pixels, decode_image(whole).pixels), 0) << quality;
    }
  }
}

TEST(Decoding, RefusesAProgressiveJpegThatEndsBetweenScans) {
  const std::string whole = encoded(".jpg", portrait(), {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
  EXPECT_EQ(error_of([&] { decode_image(whole.substr(0, whole.rfind("\xFF\xC4"))); }), "the JPEG is cut off");
}

TEST(Decoding, TakesAPngOrGifThatLacksOnlyItsEnd) {
  for (const auto& [extension, end_bytes] : {std::pair{".png", 12}, {".png", 5}, {".gif", 1}}) {
    const std::string whole = encoded(extension, portrait());
    const Image image = decode_image(whole.substr(0, whole.size() - end_bytes));
    EXPECT_EQ(mean_difference(image.pixels, decode_image(whole).pixels), 0) << extension;
  }
}

TEST(Decoding, TakesAPngThatUnderstatesItsWindow) {
  std::string png = encoded(".png", portrait(), {cv::IMWRITE_PNG_COMPRESSION, 9});
  const std::size_t chunk = png.find("IDAT");
  const auto* bytes = reinterpret_cast<const unsigned char*>(png.data() + chunk);
  const std::size_t length = 4 + 65'536 * bytes[-3] + 256 * bytes[-2] + bytes[-1];
  png.replace(chunk + 4, 2, "\x08\x1D");  // 256 bytes
  const std::uint32_t checksum = png_checksum(png.substr(chunk, length));
  for (int i = 0; i < 4; ++i) png[chunk + length + i] = static_cast<char>(checksum >> (24 - 8 * i));
  EXPECT_EQ(mean_difference(decode_image(png).pixels, portrait()), 0);
}

TEST(Decoding, ScalesByTheWhiteThatANetpbmFileStates) {
  const cv::Mat grey = converted(portrait(), cv::COLOR_BGR2GRAY);
  for (const int white : {63, 255, 1023, 4095, 65535}) {
    for (const int binary : {0, 1}) {
      for (const auto& [extension, pixels] : {std::pair{".pgm", grey}, {".ppm", portrait()}}) {
        cv::Mat stored;
        pixels.convertTo(stored, white > 255 ? CV_16U : CV_8U, white / 255.0);
        std::string file = encoded(extension, stored, {cv::IMWRITE_PXM_BINARY, binary});
        const std::string full = white > 255 ? "\n65535\n" : "\n255\n";
        file.replace(file.find(full), full.size(), fmt::format("\n# 12 bits\n{}\n", white));
        const cv::Mat seen = pixels.channels() == 1 ? converted(grey, cv::COLOR_GRAY2BGR) : pixels;
        EXPECT_LT(mean_difference(decode_image(file).pixels, seen), 2) << extension << white << binary;
      }
    }
  }
}

TEST(Decoding, RefusesAFileCutAnywhere) {
  std::mt19937 random(1);
  for (const std::string& whole :
       {encode_jpeg(portrait()), encoded(".jpg", portrait(), {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
        encoded(".png", portrait()), encoded(".webp", portrait()), encoded(".bmp", portrait()),
        encoded(".gif", portrait())}) {
    for (int trial = 0; trial < 30; ++trial) {
      const std::string cut = whole.substr(0, random() % (whole.size() - 100));
      ASSERT_NE(error_of([&] { decode_image(cut); }), "") << whole.substr(1, 3) << cut.size();
      if (whole[0] != '\xFF') continue;
      ASSERT_NE(error_of([&] { decode_image(cut + std::string(whole.size() * 4, '\0')); }), "") << cut.size();
    }
  }
  EXPECT_EQ(decode_image(encode_jpeg(portrait()) + "a video, as phones append").size, portrait().size());
}

TEST(Warp, ShrinksWithoutAliasing) {
  cv::Mat stripes = cv::Mat::zeros(400, 400, CV_8UC3);
  for (int x = 0; x < 400; x += 3) stripes.col(x) = cv::Scalar::all(255);
  const cv::Mat small = warp({stripes, stripes.size()}, scaling(0.1, 0.1), {40, 40});
  EXPECT_LT(mean_difference(small, cv::Mat(40, 40, CV_8UC3, cv::Scalar::all(85))), 15);
}

TEST(Pyramid, ShowsWhatWarpShows) {
  cv::Mat smooth;
  cv::resize(portrait(), smooth, {1001, 1203});
  const Image image{smooth, smooth.size()};
  Pyramid pyramid(image);
  for (const double scale : {0.1, 0.25, 0.4, 0.5, 0.8, 2.0}) {
    const Transform to_view = compose(quarter_turns(1, image.size), scaling(scale, scale, {-7, -3}));
    EXPECT_LT(mean_difference(pyramid.view(to_view, {80, 80}), warp(image, to_view, {80, 80})), 2) << scale;
  }
}

TEST(Warp, QuarterTurnsAreExact) {
  cv::Mat expected;
  cv::rotate(portrait(), expected, cv::ROTATE_90_CLOCKWISE);
  EXPECT_EQ(mean_difference(
                warp({portrait(), portrait().size()}, quarter_turns(1, portrait().size()), expected.size()),
                expected),
            0);
}

using Photos = WithSample;

TEST_F(Photos, EveryFormatGivesTheSameFaceAndLabel) {
  const cv::Mat pixels = portrait();
  cv::Mat deep, huge;
  pixels.convertTo(deep, CV_16U, 257);
  write("in/0.jpg", encode_jpeg(pixels));
  for (const char* extension : {".png", ".webp", ".tiff", ".bmp", ".gif", ".avif"})
    write(std::string("in/plain") + extension, encoded(extension, pixels));
  write("in/deep.png", encoded(".png", deep));
  write("in/alpha.png", encoded(".png", converted(pixels, cv::COLOR_BGR2BGRA)));
  write("in/grey.JPG", encoded(".jpg", converted(pixels, cv::COLOR_BGR2GRAY)));
  write("in/png-named.jpg", encoded(".png", pixels));
  write("in/cmyk.jpg", cmyk_jpeg(pixels));
  write("in/turned.jpg", with_orientation(".jpg", pixels, 6));
  write_heic(folder / "in/IMG.HEIC", pixels);

  const std::vector<Json> lines = predict("in $HUB");
  ASSERT_EQ(lines.size(), 14U);
  for (const Json& line : lines) {
    ASSERT_EQ(line["faces"].size(), 1U) << line;
    EXPECT_EQ(line["faces"][0]["label"], "female") << line;
    for (int i = 0; i < 4; ++i)
      EXPECT_NEAR(line["faces"][0]["box"][i].get<int>(), lines[0]["faces"][0]["box"][i].get<int>(), 16)
          << line;
  }
}

TEST_F(Photos, AFlawBesideThePixelsPassesInSilence) {
  std::string png = encoded(".png", portrait());
  png.insert(png.find("IDAT") - 4, std::string("\0\0\0\x03tEXta\0b????", 15));  // with a wrong checksum
  write("in/flawed.png", png);
  write("in/cut.png", png.substr(0, png.size() / 2));
  write("in/cut.bmp", encoded(".bmp", portrait()).substr(0, 5000));  // OpenCV would log this one
  const Outcome outcome = must("anfe-predict in $HUB --quiet");
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("the PNG is cut off"), HasSubstr("\"female\"")));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Photos, AVideoAnArchiveAndAnArrayAreCalledSo) {
  write("clip.mp4", std::string("\0\0\0\x18"
                                "ftypmp42\0\0\0\0mp42isom",
                                24));
  write("vectors.npy", std::string("\x93NUMPY\x01\0v\0{'descr': '<f4'}", 26));
  must("tar cf faces.tar test; gzip -k faces.tar; cp faces.tar.gz big.tgz; truncate -s 2G big.tgz");
  for (const auto& [file, kind] : {std::pair{"clip.mp4", "a video"},
                                   {"vectors.npy", "a NumPy file"},
                                   {"faces.tar", "an archive"},
                                   {"faces.tar.gz", "an archive"}}) {
    EXPECT_THAT(error_of([&] { read_image(folder / file); }), HasSubstr(kind));
    expect_failure(fmt::format("anfe-dataset stats {}", file), 1, kind);
  }
  expect_failure("anfe-dataset stats big.tgz", 1, "unpack");
}

TEST_F(Photos, OneThatDoesNotFitInMemoryIsTooLargeAndTheRunGoesOn) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer cannot run under a limit of memory";
#endif
  // Each claims 16,000 x 16,000 pixels.
  std::string jpeg = encoded(".jpg", portrait(), {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
  jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, "\x3E\x80\x3E\x80");
  write("in/a.jpg", jpeg);
  write("in/b.ppm", "P6 16000 16000 255 ...");
  must("cp test/male/01.jpg in/c.jpg; truncate -s 470M in/b.jpg");
  const std::string lines = must("prlimit --data=450000000 anfe-predict in $HUB --jobs 1").out;
  std::vector<std::string> statuses;
  for (const std::string_view line : split(lines, "\n")) statuses.push_back(Json::parse(line)["status"]);
  EXPECT_THAT(statuses, testing::ElementsAre("too_large", "too_large", "too_large", "ok"));
}

TEST_F(Photos, WhatIsNoPhotoIsSkippedWithItsReason) {
  const std::string jpeg = encode_jpeg(portrait());
  std::string giant = jpeg, giant_bitmap = encoded(".bmp", portrait());
  giant.replace(giant.find("\xFF\xC0") + 5, 4, "\x75\x30\x75\x30");  // 30000 x 30000
  giant_bitmap.replace(18, 8, std::string("\x30\x75\0\0\x30\x75\0\0", 8));
  write("in/a.jpg", jpeg.substr(0, jpeg.size() / 3));
  write("in/b.jpg", "");
  write("in/c.jpg", "<html>Not found</html>");
  write("in/d.jpg", giant);
  write("in/e.bmp", giant_bitmap);
  write("in/f.png", encoded(".png", cv::Mat::zeros(1, 1, CV_8UC3)));
  must(
      "mkfifo in/g.jpg; ln -s gone in/h.jpg; ln -s /dev/zero in/i.jpg; truncate -s 1G in/j.jpg; cp "
      "test/male/01.jpg in/k.jpg");

  std::vector<std::string> statuses;
  for (const Json& line : predict("in $HUB")) {
    statuses.push_back(line["status"]);
    EXPECT_EQ(line.contains("reason"), line["status"] != "ok") << line;
  }
  EXPECT_THAT(statuses,
              testing::ElementsAre("unreadable", "unreadable", "unreadable", "too_large", "too_large",
                                   "no_face", "unreadable", "unreadable", "unreadable", "too_large", "ok"));
}

}  // namespace
}  // namespace anfe::test
