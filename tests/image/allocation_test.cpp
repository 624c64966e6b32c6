#include <opencv2/imgcodecs.hpp>

#include "support/faces.hpp"

namespace anfe::test {
namespace {

using JobMemory = WithSample;

TEST_F(JobMemory, AnImageThatWouldExceedItIsNotDecoded) {
  cv::imwrite(folder / "large.png", cv::Mat::zeros(3000, 3000, CV_8UC1));
  must("anfe-build train -o model.json --detector none --embedder hog --no-cache");
  const std::string predict =
      "anfe-predict large.png test/male/01.jpg -m model.json --format csv | cut -d, -f2";
  EXPECT_EQ(must("SLURM_MEM_PER_NODE=40 " + predict).out, "status\ntoo_large\nok\n");
  EXPECT_EQ(must("SLURM_MEM_PER_NODE=400 " + predict).out, "status\nok\nok\n");
}

}  // namespace
}  // namespace anfe::test
