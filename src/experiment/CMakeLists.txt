anfe_layer(experiment
  SOURCES annotate.cpp build.cpp compare.cpp comparison.cpp cross.cpp evaluate.cpp face_scorer.cpp folds.cpp given_vectors.cpp
    occlusion.cpp predict.cpp recipe_runner.cpp robustness.cpp trial_runner.cpp
  PUBLIC anfe_results
  PRIVATE anfe_curate opencv_imgproc)
