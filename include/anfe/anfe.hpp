#pragma once

// ANFE as a library; docs/library.md has examples.
//
//     anfe::Predictor predictor;
//     const anfe::Prediction result = predictor.predict("photo.jpg");
//
//     const anfe::Model model = anfe::build("faces/train");
//     const anfe::Results results = anfe::evaluate("faces/test", model);
//
// An image without a face is a result, and bad input throws `anfe::Error`. Nothing is written to any stream,
// and nothing changes for the rest of the process.

#include "anfe/base/interrupt.hpp"        // InterruptScope
#include "anfe/base/notes.hpp"            // set_listener
#include "anfe/experiment/build.hpp"      // build
#include "anfe/experiment/compare.hpp"    // compare
#include "anfe/experiment/evaluate.hpp"   // evaluate
#include "anfe/experiment/predict.hpp"    // Predictor
#include "anfe/model/model_file.hpp"      // load_model, save_model
#include "anfe/model/recipe_file.hpp"     // load_recipes
#include "anfe/pipeline/source.hpp"       // embed
#include "anfe/results/results_file.hpp"  // load_results, save_results
