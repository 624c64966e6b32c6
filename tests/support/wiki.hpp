#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "anfe/dataset/label.hpp"

namespace anfe::test {

struct Reply {
  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  bool cut_short = false;             ///< the connection drops halfway through the body
  std::function<void()> before_sent;  ///< may block, to hold the client at this request
};

struct WikiPerson {
  std::string name;
  Label label = Label::unknown;        ///< unknown: in neither list
  std::string born = "March 5, 1990";  ///< as the page writes it; empty: no such line
  std::string photo;                   ///< the image's bytes; empty: a placeholder is shown
  std::vector<std::string> works;      ///< titles
  bool in_both_lists = false;
};

struct WikiWork {
  std::string title;
  std::string poster;                       ///< the image's bytes
  std::map<std::string, std::string> cast;  ///< the bytes of each person's thumbnail, by name
};

/// A small wiki with AsianWiki's markup, served on loopback while it lives. Any other target gives 404.
/// A target is a request's path and query as sent: "/Actor_1". Thread-safe.
class FakeWiki {
 public:
  /// `page_size` people stand on each page of a category.
  explicit FakeWiki(std::size_t page_size = 200);
  ~FakeWiki();

  void add(const WikiPerson& person);
  void add_work(const WikiWork& work);

  /// Answers the target with these in turn, and with the last from then on.
  void serve(const std::string& target, const std::vector<Reply>& replies);

  /// Answers the next request for the target with `reply`, and later ones as before.
  void serve_once(const std::string& target, const Reply& reply);

  /// "http://127.0.0.1:PORT"
  std::string url() const;

  /// The targets asked for, in order.
  std::vector<std::string> requests() const;
  std::size_t count(const std::string& target) const;
  std::string last_user_agent() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Where the wiki keeps a page, its photo or poster at full size and as shown, and a cast thumbnail.
std::string page_target(const std::string& title);
std::string image_target(const std::string& title);
std::string shown_image_target(const std::string& title);
std::string thumbnail_target(const std::string& name);

/// The site's skin around `content`.
std::string wiki_html(const std::string& title, const std::string& content,
                      const std::vector<std::string>& categories = {});

/// Pages whose images have the given addresses. `thumbnails` are by name.
std::string person_html(const WikiPerson& person, const std::string& photo);
std::string work_html(const std::string& title, const std::string& poster,
                      const std::map<std::string, std::string>& thumbnails);

/// Bytes that start like a JPEG and differ by `content`. They cannot be decoded.
std::string fake_jpeg(const std::string& content);

}  // namespace anfe::test
