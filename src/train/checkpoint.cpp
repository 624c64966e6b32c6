// The file is a digest of the rest, a line of JSON with the history, and the trainer's state.
#include "checkpoint.hpp"

#include "anfe/base/digest.hpp"
#include "anfe/base/notes.hpp"
#include "anfe/classify/json_forms.hpp"

namespace anfe {
namespace {

constexpr std::size_t digest_length = 64;
constexpr std::uint64_t max_checkpoint_bytes = 4'000'000'000;

}  // namespace

void Checkpoint::restore(Resumable& trainer, History& history) const {
  std::error_code ignored;
  if (path_.empty() || !fs::exists(path_, ignored)) return;
  const std::string bytes = read_file(path_, max_checkpoint_bytes);
  const std::string_view content = std::string_view(bytes).substr(std::min(digest_length, bytes.size()));
  if (!bytes.starts_with(sha256(content))) return note("{} is damaged, so the training starts afresh", path_);
  const std::size_t line_end = content.find('\n');
  const Json json = parse_json(content.substr(0, line_end), path_.native());
  history = {json_as<std::vector<Epoch>>(json.at("epochs")), json.at("best_epoch"), json.at("best_scores"),
             json.at("seconds")};
  trainer.restore(std::string(content.substr(line_end + 1)));
  note("resuming the training after epoch {}", history.epochs.size());
}

void Checkpoint::save(const Resumable& trainer, const History& history) {
  if (path_.empty() || (since_saving_ && since_saving_->seconds() < 1)) return;
  const Json json = {{"epochs", as_json(history.epochs)},
                     {"best_epoch", history.best_epoch},
                     {"best_scores", history.best_scores},
                     {"seconds", history.seconds}};
  const std::string content = to_text(json) + '\n' + trainer.save();
  try {
    make_folder(path_.parent_path(), Access::owner);
    write_file(path_, sha256(content) + content, Access::owner);
  } catch (const Error& error) {
    note("going on without checkpoints: {}", error.what());
    path_.clear();
  }
  since_saving_.emplace();
}

void Checkpoint::remove() const {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace anfe
