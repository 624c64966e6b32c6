anfe_layer(net SOURCES address.cpp download.cpp http.cpp retry.cpp url.cpp PUBLIC anfe_base PRIVATE CURL::libcurl)
