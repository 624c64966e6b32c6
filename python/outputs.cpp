#include "outputs.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/variant.h>

namespace anfe::python {

nb::str to_python(const std::string& text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

nb::dict to_python(const Fields& fields) {
  nb::dict record;
  for (const auto& [name, value] : fields) {
    const auto* text = std::get_if<std::string>(&value);
    record[to_python(name)] = text ? to_python(*text) : nb::cast(value);
  }
  return record;
}

nb::object to_python(const Prediction& prediction) {
  const nb::module_ records = nb::module_::import_("anfe._records");
  nb::list faces;
  for (const LabelledFace& face : prediction.faces) {
    const cv::Rect box = face.box_in_pixels();
    const nb::object p_female = std::isnan(face.p_female) ? nb::none() : nb::cast(face.p_female);
    faces.append(records.attr("Face")(face.label_name(), p_female,
                                      nb::make_tuple(box.x, box.y, box.width, box.height), face.score,
                                      90 * face.turns));
  }
  return records.attr("Prediction")(to_python(prediction.path), to_string(prediction.status),
                                    to_python(prediction.reason), faces);
}

nb::object to_python(Matrix matrix) {
  auto* owned = new Matrix(std::move(matrix));
  const nb::capsule owner(owned, [](void* pointer) noexcept { delete static_cast<Matrix*>(pointer); });
  const std::size_t rows = owned->rows(), columns = owned->cols();
  return nb::cast(nb::ndarray<nb::numpy, float>(owned->data(), {rows, columns}, owner));
}

}  // namespace anfe::python
