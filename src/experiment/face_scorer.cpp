#include "face_scorer.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/evaluate/metrics.hpp"
#include "anfe/image/codec.hpp"
#include "anfe/model/cascade.hpp"

namespace anfe {

bool FaceScorer::can_score(const Method& method) const {
  return method.rule != baseline_rule || find_named(embedders_, method.embedder);
}

std::vector<float> FaceScorer::score(InputImage input, const std::vector<Method>& wanted) const {
  std::vector<float> log_odds(wanted.size(), not_classified);
  pipeline_.process(
      std::move(input), [&](const ProcessedImage& processed, const auto& /*image*/) -> Delivery {
        if (!processed.outcome.ok()) return [] {};
        const std::vector<Scores> of_model = score_by_all(methods_, processed, 0);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
          if (const Scores* scores = find_method(of_model, wanted[i])) {
            log_odds[i] = scores->log_odds.front();
          } else {
            const std::size_t baseline = find_named(embedders_, wanted[i].embedder) - embedders_.data();
            log_odds[i] = processed.embeddings[baseline].front().front();
          }
        }
        return [] {};
      });
  return log_odds;
}

Image read_again(const Sample& sample, const Outcome& outcome) {
  const std::string bytes = read_file(sample.path, max_image_bytes);
  if (short_digest(bytes) != outcome.digest) throw Error("{}: the image changed during the run", sample.path);
  return with_context(sample.path, [&] { return decode_image(bytes); });
}

}  // namespace anfe
