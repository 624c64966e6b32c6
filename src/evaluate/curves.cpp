#include "anfe/evaluate/curves.hpp"

#include <algorithm>

#include "normal.hpp"

namespace anfe {

Roc roc_of(std::span<const Answer> answers) {
  std::vector<Answer> sorted;
  PerLabel<double> total, seen;
  for (const Answer& answer : answers) {
    if (!answer.classified()) continue;
    sorted.push_back(answer);
    ++total[answer.truth];
  }
  if (total.female == 0 || total.male == 0) return {{}, NAN, {NAN, NAN}};
  std::ranges::sort(sorted, std::greater(), &Answer::score);

  // An image's placement is the share of the other class that it is rightly ordered against; ties count half.
  Roc roc{{{0, 0}}};
  PerLabel<double> squared_placements;
  for (auto next = sorted.begin(); next != sorted.end();) {
    PerLabel<double> tied;
    for (const float score = next->score; next != sorted.end() && next->score == score; ++next)
      ++tied[next->truth];
    const PerLabel<double> placement{1 - (seen.male + tied.male / 2) / total.male,
                                     (seen.female + tied.female / 2) / total.female};
    roc.area += tied.female * placement.female;
    for (const Label label : both_labels) {
      squared_placements[label] += tied[label] * placement[label] * placement[label];
      seen[label] += tied[label];
    }
    roc.points.push_back({seen.male / total.male, seen.female / total.female});
  }
  roc.area /= total.female;

  double variance = 0;
  for (const Label label : both_labels) {
    variance +=
        std::max(squared_placements[label] / total[label] - roc.area * roc.area, 0.0) / (total[label] - 1);
  }
  const double half = z95 * std::sqrt(variance);
  roc.area_interval = {std::max(roc.area - half, 0.0), std::min(roc.area + half, 1.0)};
  return roc;
}

std::vector<ReliabilityBin> reliability_of(std::span<const Answer> answers) {
  constexpr int count = 10;
  std::vector<ReliabilityBin> bins(count);
  for (const Answer& answer : answers) {
    if (!answer.classified()) continue;
    const double p = probability_of(answer.score);
    ReliabilityBin& bin = bins[std::max(static_cast<int>(std::ceil(p * count)) - 1, 0)];
    ++bin.images;
    bin.mean_probability += p;
    bin.female_share += answer.truth == Label::female ? 1 : 0;
  }
  std::erase_if(bins, [](const ReliabilityBin& bin) { return bin.images == 0; });
  for (ReliabilityBin& bin : bins) {
    bin.mean_probability /= bin.images;
    bin.female_share /= bin.images;
  }
  return bins;
}

double calibration_error(std::span<const ReliabilityBin> bins) {
  double gaps = 0, images = 0;
  for (const ReliabilityBin& bin : bins) {
    gaps += bin.images * std::abs(bin.mean_probability - bin.female_share);
    images += bin.images;
  }
  return gaps / images;
}

}  // namespace anfe
