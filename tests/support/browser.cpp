#include "support/browser.hpp"

#include <sys/stat.h>

namespace anfe::test {

Browser::Browser(const fs::path& folder) {
  for (const char* name : {"browser-requests", "browser-replies"}) mkfifo((folder / name).c_str(), 0600);
  process_.emplace(
      "exec \"$ANFE_BROWSER\" --headless --no-sandbox --disable-gpu --no-first-run --remote-debugging-pipe "
      "--disable-background-networking --disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' "
      "--user-data-dir=\"$PWD/browser-profile\" about:blank 3<browser-requests 4>browser-replies",
      folder);
  requests_.open(folder / "browser-requests");
  replies_.open(folder / "browser-replies");

  call("Browser.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", folder}});
  const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  for (const char* domain : {"Page.enable", "Runtime.enable", "Log.enable"}) call(domain);
}

Browser::~Browser() {
  requests_.close();  // Chromium ends with its pipe
  process_->wait();
}

void Browser::open(const fs::path& page, int width, int height) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const int before = loads_;
  call("Page.navigate", {{"url", "file://" + page.native()}});
  while (loads_ == before) receive();
}

Json Browser::evaluate(const std::string& expression) {
  const Json reply = call(
      "Runtime.evaluate",
      {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}, {"userGesture", true}});
  if (reply.contains("exceptionDetails"))
    throw Error("{}: {}", expression, to_text(reply["exceptionDetails"]));
  return reply.at("result").value("value", Json());
}

void Browser::press(const std::string& key) {
  call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", key}, {"text", key.size() == 1 ? key : ""}});
  call("Input.dispatchKeyEvent", {{"type", "keyUp"}, {"key", key}});
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  requests_ << to_text(request) << '\0' << std::flush;
  for (;;) {
    const Json message = receive();
    if (message.value("id", 0) != last_id_) continue;
    if (message.contains("error")) throw Error("{}: {}", method, to_text(message["error"]));
    return message.at("result");
  }
}

Json Browser::receive() {
  std::string text;
  if (!std::getline(replies_, text, '\0')) throw Error("the browser ended");
  Json message = Json::parse(text);
  const std::string event = message.value("method", "");
  if (event == "Page.loadEventFired") ++loads_;
  if (event == "Runtime.exceptionThrown" ||
      (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error")) {
    errors_.push_back(to_text(message["params"]));
  }
  return message;
}

}  // namespace anfe::test
