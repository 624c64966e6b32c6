#include "cascade.hpp"

#include <algorithm>
#include <map>
#include <opencv2/objdetect.hpp>

#include "anfe/base/file.hpp"
#include "anfe/base/locations.hpp"

namespace anfe {

void anfe_search_cascade(const cv::Mat& grey, const CascadeSearch& search, std::vector<CascadeHit>& hits) {
  // A search changes the classifier, so each thread has its own.
  thread_local std::map<std::string, cv::CascadeClassifier> loaded;
  cv::CascadeClassifier& classifier = loaded[search.cascade];
  if (classifier.empty()) {
    // Found from where OpenCV is now, for an installation may have moved it.
    const fs::path opencv =
        folder_of_library(reinterpret_cast<const void*>(&cv::getBuildInformation)).parent_path();
    const std::string path =
        opencv / fmt::format("share/opencv4/haarcascades/haarcascade_{}.xml", search.cascade);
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
