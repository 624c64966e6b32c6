anfe_layer(net SOURCES address.cpp http.cpp url.cpp PUBLIC anfe_base PRIVATE CURL::libcurl)
