anfe_layer(pipeline
  SOURCES cache.cpp cache_limit.cpp embed_dataset.cpp embedded_dataset.cpp embedding_description.cpp embedding_index.cpp
    embedding_reader.cpp embedding_writer.cpp face_times.cpp given.cpp given_vectors.cpp hashing.cpp job.cpp
    json_forms.cpp npy.cpp options.cpp outcome.cpp packing.cpp picture_file.cpp pipeline.cpp
    settings.cpp source.cpp stages.cpp
  PUBLIC anfe_classify anfe_embed
  PRIVATE opencv_imgproc)
