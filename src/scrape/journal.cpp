#include "journal.hpp"

#include <sqlite3.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>

namespace anfe::scrape {

Journal::Journal(const fs::path& folder)
    : path_(folder / ".scrape.sqlite"), lock_(nullptr, std::fclose), database_(nullptr, sqlite3_close) {
  make_folder(folder);
  lock_.reset(std::fopen((folder / ".scrape.lock").c_str(), "ae"));
  if (!lock_) throw Error("cannot write in {}: {}", folder, std::strerror(errno));
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("{}: another anfe-scrape is working in this folder", folder);

  sqlite3* database = nullptr;
  const int outcome = sqlite3_open(fs::absolute(path_).c_str(), &database);
  database_.reset(database);
  if (outcome != SQLITE_OK) throw Error("{}: {}", path_, sqlite3_errstr(outcome));
  run("PRAGMA locking_mode = EXCLUSIVE");  // so the log needs no shared memory, which network disks lack
  run("PRAGMA journal_mode = WAL");
  run("PRAGMA synchronous = NORMAL");
  const std::string version = run("PRAGMA user_version").at(0);
  if (version != "0" && version != "1")
    throw Error("{}: has format {}, which a later version of ANFE wrote", path_, version);
  run("CREATE TABLE IF NOT EXISTS facts (topic TEXT, key TEXT, value TEXT, PRIMARY KEY (topic, key))");
  run("PRAGMA user_version = 1");
}

std::optional<std::string> Journal::get(const std::string& topic, const std::string& key) const {
  std::vector<std::string> rows = run("SELECT value FROM facts WHERE topic = ? AND key = ?", {topic, key});
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

std::vector<std::string> Journal::values(const std::string& topic) const {
  return run("SELECT value FROM facts WHERE topic = ? ORDER BY key", {topic});
}

void Journal::put(const std::string& topic, const std::string& key, const std::string& value) {
  if (get(topic, key) != value) run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", {topic, key, value});
}

void Journal::erase(const std::string& topic, const std::string& key) {
  run("DELETE FROM facts WHERE topic = ? AND key = ?", {topic, key});
}

void Journal::erase(const std::string& topic) { run("DELETE FROM facts WHERE topic = ?", {topic}); }

std::vector<std::string> Journal::run(const char* sql, const std::vector<std::string>& parameters) const {
  const auto expect = [this](int outcome, int wanted) {
    if (outcome != wanted) throw Error("{}: {}", path_, sqlite3_errmsg(database_.get()));
  };
  sqlite3_stmt* statement = nullptr;
  expect(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr), SQLITE_OK);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int position = 0;
  for (const std::string& text : parameters)
    expect(sqlite3_bind_text(statement, ++position, text.data(), text.size(), SQLITE_STATIC), SQLITE_OK);

  std::vector<std::string> rows;
  int outcome = 0;
  while ((outcome = sqlite3_step(statement)) == SQLITE_ROW) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, 0));
    rows.emplace_back(text ? text : "", sqlite3_column_bytes(statement, 0));
  }
  expect(outcome, SQLITE_DONE);
  return rows;
}

}  // namespace anfe::scrape
