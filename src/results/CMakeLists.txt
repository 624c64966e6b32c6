anfe_layer(results
  SOURCES answer_columns.cpp audit.cpp fields_json.cpp groups.cpp image_lookup.cpp other_tools.cpp 
    paired_tests.cpp record_json.cpp results.cpp results_file.cpp summary.cpp trial_json.cpp
  PUBLIC anfe_model)
