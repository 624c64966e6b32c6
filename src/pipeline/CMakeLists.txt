anfe_layer(pipeline
  SOURCES cache.cpp embedded_dataset.cpp embedding_index.cpp embedding_reader.cpp embedding_writer.cpp
    hashing.cpp job.cpp npy.cpp options.cpp outcome.cpp packing.cpp pipeline.cpp sources.cpp stages.cpp
  PUBLIC anfe_classify anfe_embed
  PRIVATE opencv_imgproc)
