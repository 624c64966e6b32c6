anfe_layer(weights
  SOURCES catalogue.cpp known_digest.cpp store.cpp tensor_subset.cpp verify.cpp weights_download.cpp
  PUBLIC anfe_base
  PRIVATE anfe_net BZip2::BZip2)
