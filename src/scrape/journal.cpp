#include "journal.hpp"

#include <sys/file.h>

#include <cerrno>
#include <cstring>

namespace anfe::scrape {
namespace {

constexpr const char* journal_file = ".scrape.sqlite";

std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_folder(const fs::path& folder) {
  make_folder(folder);
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock(std::fopen((folder / ".scrape.lock").c_str(), "ae"),
                                                       std::fclose);
  if (!lock) throw Error("cannot write in {}: {}", folder, std::strerror(errno));
  if (flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("{}: another anfe-scrape is working in this folder", folder);
  return lock;
}

}  // namespace

Journal::Journal(const fs::path& folder) : lock_(lock_folder(folder)), database_(folder / journal_file) {
  // With an exclusive lock, the log needs no shared memory, which network disks lack.
  database_.run("PRAGMA locking_mode = EXCLUSIVE");
  database_.run("PRAGMA journal_mode = WAL");
  database_.run("PRAGMA synchronous = NORMAL");
  const std::string version = database_.run("PRAGMA user_version").at(0);
  if (version != "0" && version != "1")
    throw Error("{}: has format {}, which a later version of ANFE wrote", folder / journal_file, version);
  database_.run(
      "CREATE TABLE IF NOT EXISTS facts (topic BLOB, key BLOB, value BLOB, PRIMARY KEY (topic, key))");
  database_.run("PRAGMA user_version = 1");
}

std::optional<std::string> Journal::get(const std::string& topic, const std::string& key) const {
  std::vector<std::string> rows =
      database_.run("SELECT value FROM facts WHERE topic = ? AND key = ?", {topic, key});
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

std::vector<std::string> Journal::values(const std::string& topic) const {
  return database_.run("SELECT value FROM facts WHERE topic = ? ORDER BY key", {topic});
}

void Journal::put(const std::string& topic, const std::string& key, const std::string& value) {
  if (get(topic, key) != value)
    database_.run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", {topic, key, value});
}

void Journal::erase(const std::string& topic, const std::string& key) {
  database_.run("DELETE FROM facts WHERE topic = ? AND key = ?", {topic, key});
}

void Journal::erase(const std::string& topic) { database_.run("DELETE FROM facts WHERE topic = ?", {topic}); }

}  // namespace anfe::scrape
