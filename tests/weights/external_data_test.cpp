#include "anfe/inference/network.hpp"
#include "support/commands.hpp"

namespace anfe::test {
namespace {

/// A short field of Protocol Buffers that holds a message.
std::string field(int number, const std::string& message) {
  const int tag = number * 8 + 2;
  const std::string tag_bytes = tag < 128 ? std::string(1, tag) : std::string{static_cast<char>(tag), 1};
  return tag_bytes + static_cast<char>(message.size()) + message;
}

TEST(ExternalData, IsRefusedWhereverANetworkHasIt) {
  const std::string tensor = "\x70\x01";  // its `data_location` is 1
  const auto model_of = [](const std::string& graph) { return field(7, graph); };
  const auto with_attribute = [](const std::string& attribute) { return field(5, attribute); };
  const std::string initializer = field(5, tensor), constant_node = with_attribute(field(5, tensor));
  const std::string branching_node = with_attribute(field(6, initializer));
  for (const std::string& model :
       {model_of(initializer), model_of(field(1, constant_node)), model_of(field(1, branching_node)),
        model_of(field(15, field(1, tensor))), model_of("") + field(25, field(7, constant_node))}) {
    EXPECT_THAT(error_of([&] { const Network network(model, "theirs.onnx", {1}, {}); }),
                HasSubstr("theirs.onnx: cannot load the network: its weights lie in other files"));
  }
}

}  // namespace
}  // namespace anfe::test
