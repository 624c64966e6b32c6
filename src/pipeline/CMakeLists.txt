anfe_layer(pipeline
  SOURCES cache.cpp embedded_dataset.cpp embedding_index.cpp embedding_reader.cpp embedding_writer.cpp npy.cpp outcome.cpp packing.cpp pipeline.cpp
  PUBLIC anfe_classify anfe_embed
  PRIVATE PkgConfig::sqlite3)
