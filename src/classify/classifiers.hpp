#pragma once

#include "anfe/classify/classifier.hpp"

namespace anfe {

Fitted fit_mean(const Examples& examples, const FitOptions& options);
std::shared_ptr<const Classifier> mean_from_json(const Json& json);

Fitted fit_whitened(const Examples& examples, const FitOptions& options);
std::shared_ptr<const Classifier> whitened_from_json(const Json& json);
void check_whitened(const Parameters& parameters);

Fitted fit_svm(const Examples& examples, const FitOptions& options);
std::shared_ptr<const Classifier> svm_from_json(const Json& json);
void check_svm(const Parameters& parameters);

}  // namespace anfe
