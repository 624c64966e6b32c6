#include "support/wiki.hpp"

#include <httplib.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <thread>

#include "anfe/base/error.hpp"

namespace anfe::test {
namespace {

/// As MediaWiki writes a title in a link, but with slashes encoded too, so that any title stays one page.
std::string encode(const std::string& title) {
  std::string encoded;
  for (const unsigned char c : title) {
    const bool plain = std::isalnum(c) || std::string_view("-_.():").find(c) != std::string_view::npos;
    encoded += c == ' ' ? "_" : plain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return encoded;
}

std::string escape(const std::string& text) {
  std::string escaped;
  for (const char c : text) escaped += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  return escaped;
}

std::string heading(const std::string& name) {
  return fmt::format(R"(<h2><span class="mw-headline" id="{}">{}</span></h2>)", encode(name), name);
}

std::string link_item(const std::string& title) {
  return fmt::format(R"(<li><a href="{}">{}</a></li>)", page_target(title), escape(title));
}

std::string framed(const std::string& image) {
  return fmt::format(R"(<div class="thumb tright"><div class="thumbinner"><a href="/File:Photo.jpg" )"
                     R"(class="image"><img src="{}" class="thumbimage"></a></div></div>)",
                     image);
}

std::vector<std::string> categories_of(const WikiPerson& person) {
  std::vector<std::string> categories;
  if (person.in_both_lists || person.label == Label::male) categories.emplace_back("Actors");
  if (person.in_both_lists || person.label == Label::female) categories.emplace_back("Actresses");
  return categories;
}

void send(const Reply& reply, httplib::Response& response) {
  if (reply.before_sent) reply.before_sent();
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  if (!reply.cut_short) return response.set_content(reply.body, "application/octet-stream");
  response.set_content_provider(reply.body.size(), "application/octet-stream",
                                [body = reply.body](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(body.data(), body.size() / 2);
                                  return false;
                                });
}

}  // namespace

struct FakeWiki::State {
  std::size_t page_size;
  std::mutex mutex;
  std::map<std::string, std::deque<Reply>> replies;
  std::map<std::string, std::vector<std::string>> members;  // by category
  std::vector<std::string> requests;
  std::string user_agent;
  httplib::Server server;
  int port = 0;
  std::thread listener;

  Reply answer(const httplib::Request& request) {
    const std::scoped_lock lock(mutex);
    requests.push_back(request.target);
    user_agent = request.get_header_value("User-Agent");
    if (const auto found = replies.find(request.target); found != replies.end()) {
      Reply reply = found->second.front();
      if (found->second.size() > 1) found->second.pop_front();
      return reply;
    }
    return usual_reply(request.path, request.get_param_value("title"), request.get_param_value("pagefrom"));
  }

  Reply usual_reply(const std::string& path, const std::string& title, const std::string& from) {
    for (const std::string category : {"Actors", "Actresses"}) {
      if (path == "/Category:" + category) return {.body = category_html(category, 0)};
      if (title == "Category:" + category) return {.body = category_html(category, std::stoul(from))};
    }
    return {.status = 404, .body = "Not found"};
  }

  std::string category_html(const std::string& category, std::size_t from) {
    const std::vector<std::string>& all = members[category];
    const std::size_t end = std::min(all.size(), from + page_size);
    std::string items, next = "next 200";
    for (std::size_t i = from; i < end; ++i) items += link_item(all[i]);
    if (end < all.size()) {
      next = fmt::format(R"(<a href="/index.php?title=Category:{}&amp;pagefrom={}#mw-pages">{}</a>)",
                         category, end, next);
    }
    return wiki_html("Category:" + category,
                     fmt::format(R"(<div id="mw-pages">({0})<div class="mw-content-ltr"><table><tr><td>)"
                                 R"(<ul>{1}</ul></td></tr></table></div>({0})</div>)",
                                 next, items));
  }
};

FakeWiki::FakeWiki(std::size_t page_size) : state_(std::make_unique<State>(page_size)) {
  httplib::Server& server = state_->server;
  server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    send(state_->answer(request), response);
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(1);  // so stopping never waits for an idle client
  state_->port = server.bind_to_any_port("127.0.0.1");
  if (state_->port < 0) throw Error("cannot listen on loopback");
  state_->listener = std::thread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();
}

FakeWiki::~FakeWiki() {
  state_->server.stop();
  state_->listener.join();
}

void FakeWiki::add(const WikiPerson& person) {
  const std::string shown =
      person.photo.empty() ? "/images/1/1a/No_image_available.png" : shown_image_target(person.name);
  serve(page_target(person.name), {{.body = person_html(person, shown)}});
  serve(shown, {{.body = person.photo}});
  serve(image_target(person.name), {{.body = person.photo}});
  const std::scoped_lock lock(state_->mutex);
  for (const std::string& category : categories_of(person)) state_->members[category].push_back(person.name);
}

void FakeWiki::add_work(const WikiWork& work) {
  std::map<std::string, std::string> thumbnails;
  for (const auto& [name, bytes] : work.cast) {
    thumbnails[name] = thumbnail_target(name);
    serve(thumbnail_target(name), {{.body = bytes}});
  }
  serve(page_target(work.title), {{.body = work_html(work.title, image_target(work.title), thumbnails)}});
  serve(image_target(work.title), {{.body = work.poster}});
}

void FakeWiki::serve(const std::string& target, const std::vector<Reply>& replies) {
  const std::scoped_lock lock(state_->mutex);
  state_->replies[target] = {replies.begin(), replies.end()};
}

void FakeWiki::serve_once(const std::string& target, const Reply& reply) {
  const std::scoped_lock lock(state_->mutex);
  std::deque<Reply>& replies = state_->replies[target];
  if (replies.empty()) replies.push_back(state_->usual_reply(target, "", ""));
  replies.push_front(reply);
}

std::string FakeWiki::url() const { return fmt::format("http://127.0.0.1:{}", state_->port); }

std::vector<std::string> FakeWiki::requests() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->requests;
}

std::size_t FakeWiki::count(const std::string& target) const {
  return std::ranges::count(requests(), target);
}

std::string FakeWiki::last_user_agent() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->user_agent;
}

std::string page_target(const std::string& title) { return "/" + encode(title); }

std::string image_target(const std::string& title) { return "/images/a/ab/" + encode(title) + ".jpg"; }

std::string shown_image_target(const std::string& title) {
  return fmt::format("/images/thumb/a/ab/{0}.jpg/300px-{0}.jpg", encode(title));
}

std::string thumbnail_target(const std::string& name) { return "/images/c/cd/" + encode(name) + "-cast.jpg"; }

std::string wiki_html(const std::string& title, const std::string& content,
                      const std::vector<std::string>& categories) {
  std::string links;
  for (const std::string& name : categories) links += fmt::format(R"(<a href="/Category:{0}">{0}</a>)", name);
  return fmt::format(R"(<!DOCTYPE html><html><body><header><h1>Wiki</h1></header><article><h1>{}</h1>)"
                     R"(<div id="mw-content-text">{}</div><div id="mw-normal-catlinks">)"
                     R"(<a href="/Special:Categories">Categories</a>: {}</div></article></body></html>)",
                     escape(title), content, links);
}

std::string person_html(const WikiPerson& person, const std::string& photo) {
  std::string content =
      framed(photo) + heading("Profile") + "<ul><li><b>Name:</b> " + escape(person.name) + "</li>";
  if (!person.born.empty()) content += "<li><b>Born:</b> " + person.born + "</li>";
  content += "</ul>" + heading("Drama Series") + "<ul>";
  for (const std::string& title : person.works) content += link_item(title);
  return wiki_html(person.name, content + "</ul>", categories_of(person));
}

std::string work_html(const std::string& title, const std::string& poster,
                      const std::map<std::string, std::string>& thumbnails) {
  std::string cells;
  for (const auto& [name, thumbnail] : thumbnails) {
    cells += fmt::format(R"(<td><a href="{}"><img src="{}" width="90" height="90"></a></td>)",
                         page_target(name), thumbnail);
  }
  return wiki_html(title, framed(poster) + heading("Profile") + "<ul><li><b>Drama:</b> " + escape(title) +
                              "</li></ul>" + heading("Cast") + "<table><tr>" + cells + "</tr></table>");
}

std::string fake_jpeg(const std::string& content) { return "\xFF\xD8\xFF\xE0" + content; }

}  // namespace anfe::test
