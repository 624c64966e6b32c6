anfe_layer(experiment
  SOURCES build.cpp evaluation.cpp model.cpp model_file.cpp other_tools.cpp plan.cpp predict.cpp results.cpp
          rules.cpp summary.cpp
          compare.cpp face_times.cpp fold_summary.cpp folds.cpp recipe.cpp trial.cpp
  PUBLIC anfe_evaluate anfe_pipeline anfe_train)
