anfe_layer(scrape
  SOURCES collection.cpp crawl.cpp fetcher.cpp file_name.cpp html.cpp image_list.cpp journal.cpp
    live_site.cpp pages.cpp robots.cpp roster.cpp saved_pages.cpp scrape.cpp
  PUBLIC anfe_dataset anfe_net
  PRIVATE PkgConfig::gumbo)
