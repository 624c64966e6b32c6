anfe_layer(inference
  SOURCES calibration.cpp file_weights.cpp graph.cpp int8_layers.cpp layers.cpp network.cpp onnx.proto onnx_parts.cpp
    onnxruntime.cpp openvino.cpp pixel_format.cpp quantise.cpp safetensors.cpp
  PUBLIC anfe_image anfe_weights
  PRIVATE onnxruntime::onnxruntime protobuf::libprotobuf-lite ${CMAKE_DL_LIBS})

protobuf_generate(TARGET anfe_inference)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/onnx.pb.cc PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(anfe_inference SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# OpenVINO is opened only by a run that asks for BF16 or int8.
file(GLOB openvino_c ${onnxruntime_DIR}/../../libopenvino_c.so.*)
list(APPEND openvino_c libopenvino_c.so)
list(GET openvino_c 0 openvino_c)
cmake_path(GET openvino_c FILENAME openvino_c)
set_source_files_properties(openvino.cpp PROPERTIES COMPILE_DEFINITIONS ANFE_OPENVINO_LIBRARY="${openvino_c}")
