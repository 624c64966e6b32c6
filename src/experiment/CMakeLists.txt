anfe_layer(experiment
  SOURCES annotate.cpp build.cpp compare.cpp comparison.cpp evaluate.cpp folds.cpp predict.cpp run_recipe.cpp
    trial_runner.cpp
  PUBLIC anfe_results
  PRIVATE opencv_imgproc)
