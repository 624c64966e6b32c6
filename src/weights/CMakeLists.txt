anfe_layer(weights
  SOURCES carried_entry.cpp catalogue.cpp catalogue_entry.cpp hub_config.cpp hub_file.cpp hub_name.cpp hub_pin.cpp
    hub_repository.cpp known_digest.cpp mapped_file.cpp store.cpp tensor_subset.cpp verify.cpp weights_download.cpp
  PUBLIC anfe_base
  PRIVATE anfe_net BZip2::BZip2)
