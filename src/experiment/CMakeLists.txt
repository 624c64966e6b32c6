anfe_layer(experiment
  SOURCES build.cpp evaluation.cpp model.cpp model_file.cpp other_tools.cpp plan.cpp predict.cpp results.cpp
          rules.cpp summary.cpp
  PUBLIC anfe_evaluate anfe_pipeline)
