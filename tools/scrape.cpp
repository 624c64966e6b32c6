#include "anfe/scrape/scrape.hpp"

#include "anfe/base/console.hpp"
#include "cli/command.hpp"

int main(int argc, char** argv) {
  using namespace anfe;
  scrape::Options options;
  cli::Command command(
      "anfe-scrape",
      "Collects labelled photos, posters and cast thumbnails from AsianWiki, with a manifest. "
      "Run it again to carry on. The images belong to their owners.",
      "anfe-scrape -o asianwiki --limit 200");
  command.add_path("-o,--output", options.folder, "Write the images and their manifest into this folder")
      ->type_name("DIR")
      ->required();
  command
      .add_text("--site", "Read the wiki at this address",
                [&](const std::string& given) { options.site = given; })
      ->type_name("URL")
      ->default_str(options.site);
  command
      .add_number("--delay", options.delay,
                  "Pause this long between requests, or longer if the site's Crawl-delay asks for it", 0,
                  3600)
      ->type_name("SECONDS");
  command.add_number("--timeout", options.timeout, "Wait at most this long for one response", 1, 3600)
      ->type_name("SECONDS");
  command.add_integer("--limit", options.limit, "Stop when the folder has this many images", 1);
  command.add_flag("--photos-only", options.photos_only, "Take no posters and no cast thumbnails");
  command.add_flag("--need-birth-date", options.need_birth_date, "Also skip people whose age is unknown");
  command.add_flag("--retry-failed", options.retry_failed, "Ask again for what was missing or broken before");
  command
      .add_path("--list", options.image_list, "Start from the authors' image list, not from the categories")
      ->type_name("FILE");
  command.add_paths("--saved", options.saved, "Read pages that a browser saved, and use no network");
  return command.run({argv, argv + argc}, [&] { write_output(to_text(scrape::collect(options))); });
}
