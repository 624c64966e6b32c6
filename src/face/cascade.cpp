#include "cascade.hpp"

#include <algorithm>
#include <map>
#include <opencv2/objdetect.hpp>

#include "anfe/base/file.hpp"

namespace anfe {

void anfe_search_cascade(const cv::Mat& grey, const CascadeSearch& search, std::vector<CascadeHit>& hits) {
  // A search changes the classifier, so each thread has its own.
  thread_local std::map<std::string, cv::CascadeClassifier> loaded;
  cv::CascadeClassifier& classifier = loaded[search.cascade];
  if (classifier.empty()) {
    const std::string path = fmt::format("{}/haarcascade_{}.xml", ANFE_CASCADE_FOLDER, search.cascade);
    if (!fs::exists(path) || !classifier.load(path))
      throw Error("{}: cannot load this cascade, which comes with OpenCV", path);
  }
  std::vector<cv::Rect> boxes;
  std::vector<int> votes;
  classifier.detectMultiScale(grey, boxes, votes, search.step, search.min_votes, 0,
                              {search.min_side, search.min_side}, {search.max_side, search.max_side});
  for (std::size_t i = 0; i < boxes.size(); ++i) hits.push_back({boxes[i], votes[i]});
  std::ranges::sort(hits, {},
                    [](const CascadeHit& hit) { return std::tuple(-hit.votes, hit.box.y, hit.box.x); });
}

}  // namespace anfe
