anfe_layer(model
  SOURCES cascade.cpp classifier_named.cpp embedding_map.cpp method.cpp method_set.cpp model.cpp model_file.cpp 
    open_model.cpp overlap.cpp ready.cpp recipe.cpp recipe_file.cpp scores.cpp train_methods.cpp training_record.cpp
  PUBLIC anfe_evaluate anfe_pipeline anfe_train)
