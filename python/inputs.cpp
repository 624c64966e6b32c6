#include "inputs.hpp"

#include <nanobind/ndarray.h>

#include <opencv2/imgproc.hpp>

#include "anfe/dataset/class_names.hpp"

namespace anfe::python {
namespace {

using AnyArray = nb::ndarray<nb::ro, nb::device::cpu>;

AnyArray as_array(nb::handle value, nb::handle type = nb::none()) {
  AnyArray array;
  if (!nb::try_cast(nb::module_::import_("numpy").attr("ascontiguousarray")(value, type), array))
    throw nb::type_error("expected a path, or an array of numbers");
  return array;
}

std::vector<std::string> as_texts(nb::handle values) {
  std::vector<std::string> texts;
  if (values.is_none()) return texts;
  for (const nb::handle value : values) {
    const bool is_missing =
        value.is_none() || (nb::isinstance<nb::float_>(value) && std::isnan(nb::cast<double>(value)));
    texts.emplace_back(is_missing ? "" : nb::str(value).c_str());
  }
  return texts;
}

Annotations as_annotations(nb::handle labels, nb::handle persons) {
  Annotations annotations{.persons = as_texts(persons)};
  for (const std::string& text : as_texts(labels)) {
    annotations.labels.push_back(parse_label(text));
    if (!text.empty() && annotations.labels.back() == Label::unknown)
      throw UsageError("the label '{}' could mean either class; write female or male", text);
  }
  return annotations;
}

Matrix as_matrix(nb::handle embeddings) {
  const AnyArray array = as_array(embeddings, nb::str("float32"));
  if (array.ndim() != 2) throw UsageError("images must have the type uint8, and embeddings two dimensions");
  return Matrix::Map(static_cast<const float*>(array.data()), array.shape(0), array.shape(1));
}

/// An array of bytes is one image unless it has a further dimension in front.
bool is_one_image(nb::handle value) {
  AnyArray array;
  if (!nb::try_cast(nb::module_::import_("numpy").attr("asarray")(value), array) ||
      array.dtype() != nb::dtype<std::uint8_t>())
    return false;
  return array.ndim() == 2 || (array.ndim() == 3 && array.shape(2) <= 4);
}

/// A path or an image alone is a list of one. Iterating over a table would give the names of its columns.
nb::list items_of(nb::handle source) {
  if (nb::hasattr(source, "to_numpy")) return nb::list(source.attr("to_numpy")());
  const bool is_single =
      as_path(source) || (nb::hasattr(source, "__array_interface__") && is_one_image(source));
  return is_single ? nb::list(nb::make_tuple(source)) : nb::list(source);
}

}  // namespace

std::optional<fs::path> as_path(nb::handle value) {
  fs::path path;
  if (!nb::isinstance<nb::str>(value) && !nb::hasattr(value, "__fspath__")) return std::nullopt;
  if (!nb::try_cast(value, path)) throw nb::type_error("this is not a valid path");
  return path;
}

std::vector<fs::path> as_paths(nb::handle value) {
  if (const std::optional<fs::path> path = as_path(value)) return {*path};
  std::vector<fs::path> paths;
  for (const nb::handle item : value) {
    const std::optional<fs::path> path = as_path(item);
    if (!path) throw nb::type_error("expected paths");
    paths.push_back(*path);
  }
  return paths;
}

cv::Mat as_pixels(nb::handle image) {
  const AnyArray array = as_array(image);
  const std::size_t channels = array.ndim() == 3 ? array.shape(2) : 1;
  const bool has_known_shape =
      (array.ndim() == 2 || array.ndim() == 3) && (channels == 1 || channels == 3 || channels == 4);
  if (array.dtype() != nb::dtype<std::uint8_t>() || !has_known_shape || array.size() == 0)
    throw UsageError(
        "an image must be an array of uint8, with the shape (height, width) or (height, width, 3 or 4)");
  const cv::Mat given(array.shape(0), array.shape(1), CV_8UC(channels), const_cast<void*>(array.data()));
  if (channels == 1) return given.clone();
  cv::Mat pixels;
  cv::cvtColor(given, pixels, channels == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGRA);
  return pixels;
}

std::vector<std::string> as_pairs(nb::handle value, const char* name) {
  if (nb::isinstance<nb::str>(value)) return as_texts(value.attr("split")(","));
  if (!nb::isinstance<nb::dict>(value))
    throw nb::type_error(fmt::format("`{}` must be a dictionary, or text such as 'a=b,c=d'", name).c_str());
  std::vector<std::string> pairs;
  for (const auto [key, item] : nb::borrow<nb::dict>(value))
    pairs.push_back(fmt::format("{}={}", nb::str(key).c_str(), nb::str(item).c_str()));
  return pairs;
}

Source as_source(nb::handle faces, nb::handle labels, nb::handle persons, DatasetOptions options) {
  const auto read_class_names = [&] {
    const bool names_classes = nb::isinstance<nb::dict>(labels) || nb::isinstance<nb::str>(labels);
    if (!persons.is_none() || (!labels.is_none() && !names_classes)) {
      throw UsageError(
          "lists of `labels` and `persons` go only with arrays; a dataset has its own. To say what its class "
          "names mean, give a dictionary as `labels`");
    }
    if (names_classes) options.labels = parse_class_names(as_pairs(labels, "labels"));
  };
  if (nb::isinstance<EmbeddedDataset>(faces)) {
    read_class_names();
    return {nb::cast<const EmbeddedDataset&>(faces), options};
  }
  const nb::list items = items_of(faces);
  if (items.empty()) throw UsageError("there are no faces");
  if (as_path(items[0])) {
    read_class_names();
    return {as_paths(items), options};
  }
  if (!options.columns.empty()) throw UsageError("`columns` goes only with a dataset, and not with arrays");
  const Annotations annotations = as_annotations(labels, persons);

  if (!is_one_image(items[0])) return {as_matrix(faces), annotations, options};
  std::vector<cv::Mat> images;
  for (const nb::handle item : items) images.push_back(as_pixels(item));
  return {std::move(images), annotations, options};
}

}  // namespace anfe::python
