anfe_layer(net SOURCES http.cpp PUBLIC anfe_base PRIVATE CURL::libcurl)
