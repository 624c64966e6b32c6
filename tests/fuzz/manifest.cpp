#include "anfe/dataset/manifest.hpp"

#include "fuzz.hpp"

void parse(std::string_view bytes) {
  anfe::CsvReader rows(std::string(bytes), "manifest", {anfe::path_column});
  anfe::for_each_sample(rows, "/", {},
                        [](const anfe::Sample& sample) { anfe::manifest_text({sample}, "/"); });
}
