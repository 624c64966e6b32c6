#include "anfe/curate/split.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "anfe/base/notes.hpp"
#include "anfe/base/random.hpp"
#include "anfe/dataset/marks.hpp"
#include "anfe/pipeline/hashing.hpp"

namespace anfe {
namespace {

using Counts = PerLabel<std::size_t>;

std::size_t smaller(Counts counts) { return std::min(counts.female, counts.male); }

Rows sorted(Rows rows) {
  std::ranges::sort(rows);
  return rows;
}

class Splitter {
 public:
  Splitter(Dataset dataset, const PipelineOptions& pipeline, SplitOptions options)
      : split_{.samples = std::move(dataset.samples), .omitted = dataset.omitted},
        options_(std::move(options)) {
    for (Sample& sample : split_.samples) move_earlier_parts(sample);
    if (std::ranges::all_of(split_.samples, &std::string::empty, &Sample::person))
      note("no row has a person, so only copies are kept together: one person may be on both sides");
    find_usable_units(hash_files(split_.samples, pipeline));
  }

  Split run() && {
    if (options_.folds > 0) {
      by_folds();
    } else if (options_.train_share > 0) {
      by_share();
    } else {
      by_sizes();
    }
    for (std::size_t row = 0; row < split_.samples.size(); ++row) {
      Sample& sample = split_.samples[row];
      const bool used = sample.fold || !sample.split.empty();
      (used ? split_.used : split_.unused).push_back(row);
      if (!used && !is_set_aside(sample)) set_aside(sample, Reason::surplus);
    }
    return std::move(split_);
  }

 private:
  static void move_earlier_parts(Sample& sample) {
    if (!sample.split.empty()) sample.columns["source_split"] = std::exchange(sample.split, "");
    if (sample.fold) sample.columns["source_fold"] = std::to_string(*std::exchange(sample.fold, {}));
  }

  /// Unusable images are left out only afterwards: one may be the link between a person and a picture.
  void find_usable_units(const std::vector<HashedFile>& files) {
    for (std::size_t row = 0; row < files.size(); ++row) {
      Sample& sample = split_.samples[row];
      if (is_set_aside(sample)) continue;
      if (sample.label == Label::unknown) set_aside(sample, Reason::unlabelled);
      if (!files[row].picture) set_aside(sample, Reason::unreadable);
    }
    for (Rows& unit : find_units(split_.samples, all_rows(files.size()), find_copies(files))) {
      std::erase_if(unit, [&](std::size_t row) { return is_set_aside(split_.samples[row]); });
      usable_.insert(usable_.end(), unit.begin(), unit.end());
      if (!unit.empty()) units_.push_back(std::move(unit));
    }
    shuffle(units_, options_.seed);
  }

  Counts count(const Rows& rows) const {
    Counts counts;
    for (const std::size_t row : rows) ++counts[split_.samples[row].label];
    return counts;
  }

  [[noreturn]] void too_few(const std::string& purpose) const {
    const Counts counts = count(usable_);
    const std::size_t unusable = split_.samples.size() - usable_.size();
    throw Error(
        "{} female and {} male usable images, of {} separate persons or pictures, are too few for {}{}",
        counts.female, counts.male, units_.size(), purpose,
        unusable ? fmt::format(" ({} more are unlabelled, unreadable or set aside)", unusable) : "");
  }

  /// The first of each class in the seed's order.
  Rows take(const Rows& rows, SetSize size) const {
    return sorted(draw(shuffle_classes(split_.samples, sorted(rows), options_.seed), size));
  }

  /// At most `limit` of each class, and as many of one as of the other unless all are to be kept.
  Rows balance(const Rows& rows, SetSize limit = {}) const {
    return take(rows, options_.keep_all ? limit : std::min(limit, SetSize{smaller(count(rows))}));
  }

  /// Fills the test side with units that fit. If that leaves a class short, the smallest others follow.
  /// Returns the training side and the test side.
  std::pair<Rows, Rows> divide(Counts wanted) const {
    Rows train, test;
    Counts taken;
    const auto add_to_test = [&](const Rows& unit) {
      test.insert(test.end(), unit.begin(), unit.end());
      for (const std::size_t row : unit) ++taken[split_.samples[row].label];
    };
    std::vector<Rows> others;
    for (const Rows& unit : units_) {
      const Counts size = count(unit);
      const auto fits = [&](Label label) { return taken[label] + size[label] <= wanted[label]; };
      std::ranges::all_of(both_labels, fits) ? add_to_test(unit) : others.push_back(unit);
    }
    std::ranges::stable_sort(others, {}, &Rows::size);
    for (const Rows& unit : others) {
      const Counts size = count(unit);
      // A share need not be met exactly, so it is not worth a unit that leads further away from it.
      const auto is_needed = [&](Label label) {
        if (size[label] == 0 || taken[label] >= wanted[label]) return false;
        return options_.train_share == 0 || taken[label] == 0 ||
               size[label] < 2 * (wanted[label] - taken[label]);
      };
      if (std::ranges::any_of(both_labels, is_needed)) {
        add_to_test(unit);
      } else {
        train.insert(train.end(), unit.begin(), unit.end());
      }
    }
    return {train, test};
  }

  /// Adds the side, and each of `sizes` that it has enough for.
  void add_side(const std::string& name, const Rows& rows, const std::vector<SetSize>& sizes = {}) {
    for (const std::size_t row : rows) split_.samples[row].split = name;
    split_.subsets.push_back({name, rows});
    const std::size_t available = smaller(count(rows));
    for (const SetSize size : with_all(sizes)) {
      if (size.is_all()) continue;
      if (size.per_class <= available) {
        split_.subsets.push_back({name + "-" + to_string(size), take(rows, size)});
      } else {
        note("left out {}-{}: that side has {} a class", name, size.per_class, count_of(available, "image"));
      }
    }
  }

  /// The test side gets the largest size that leaves enough for the smallest training size.
  void by_sizes() {
    if (std::ranges::any_of(options_.test_sizes, &SetSize::is_all))
      throw UsageError("a test size must be a number; all that is left goes to training");
    const SetSize least = std::ranges::min(options_.train_sizes);
    std::vector<SetSize> sizes = options_.test_sizes;
    std::ranges::sort(sizes, std::greater());
    for (const SetSize size : sizes) {
      const auto [train, test] = divide({size.per_class, size.per_class});
      if (smaller(count(train)) < (least.is_all() ? 1 : least.per_class)) continue;
      add_side("train", balance(train), options_.train_sizes);
      add_side("test", balance(test, size), options_.test_sizes);
      return;
    }
    too_few(fmt::format("{} test and {} training images a class; give `ratio`, `folds` or smaller sizes",
                        to_string(sizes.back()), to_string(least)));
  }

  void by_share() {
    const Counts all = count(usable_);
    Counts wanted;
    for (const Label label : both_labels) {
      const auto base = static_cast<double>(options_.keep_all ? all[label] : smaller(all));
      wanted[label] = std::max(1L, std::lround((1 - options_.train_share) * base));
    }
    const auto [train, test] = divide(wanted);
    if (smaller(count(train)) == 0 || smaller(count(test)) == 0) too_few("both classes on both sides");
    add_side("train", balance(train));
    add_side("test", balance(test));
  }

  void by_folds() {
    const std::vector<int> fold_of =
        assign_folds(split_.samples, all_rows(split_.samples.size()), units_, options_.folds, options_.seed);
    std::vector<Rows> folds(options_.folds);
    for (const std::size_t row : usable_) folds[fold_of[row]].push_back(row);
    for (int fold = 0; fold < options_.folds; ++fold) {
      if (smaller(count(folds[fold])) == 0) too_few(fmt::format("both classes in {} folds", options_.folds));
      folds[fold] = balance(folds[fold]);
      for (const std::size_t row : folds[fold]) split_.samples[row].fold = fold;
    }
    for (int fold = 0; fold < options_.folds; ++fold) {
      Rows train = sorted(usable_);
      std::erase_if(train, [&](std::size_t row) { return split_.samples[row].fold.value_or(fold) == fold; });
      split_.subsets.push_back({fmt::format("fold-{}-train", fold), std::move(train)});
      split_.subsets.push_back({fmt::format("fold-{}-test", fold), folds[fold]});
    }
  }

  Split split_;
  SplitOptions options_;
  Rows usable_;
  std::vector<Rows> units_;  ///< usable rows that must stay together, in the seed's order
};

}  // namespace

Split split_dataset(Dataset dataset, const PipelineOptions& pipeline, const SplitOptions& options) {
  return Splitter(std::move(dataset), pipeline, options).run();
}

}  // namespace anfe
