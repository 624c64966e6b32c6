anfe_layer(experiment
  SOURCES answer_columns.cpp build.cpp cascade.cpp compare.cpp evaluation.cpp face_times.cpp fold_summary.cpp
    folds.cpp image_lookup.cpp model.cpp model_file.cpp other_tools.cpp plan.cpp predict.cpp ready.cpp recipe.cpp
    results.cpp results_file.cpp rules.cpp summary.cpp train_rules.cpp training_record.cpp trial.cpp
  PUBLIC anfe_evaluate anfe_pipeline anfe_train)
