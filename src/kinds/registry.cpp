// Every kind of model. Each of these functions stands with its kind, in this folder.
#include "lesson/keys.hpp"

namespace perceptrace {

// NOLINTBEGIN(readability-redundant-declaration): only where the folder is compiled as one file
KindEntry mp_kind();
KindEntry perceptron_kind();
KindEntry hebb_kind();
KindEntry multiclass_kind();
KindEntry kernel_kind();
KindEntry circuit_kind();
KindEntry network_kind();
KindEntry graph_kind();
// NOLINTEND(readability-redundant-declaration)

const std::vector<KindEntry>& kinds() {
  static const std::vector<KindEntry> all = {mp_kind(),         perceptron_kind(), hebb_kind(),
                                             multiclass_kind(), kernel_kind(),     circuit_kind(),
                                             network_kind(),    graph_kind()};
  return all;
}

}  // namespace perceptrace
