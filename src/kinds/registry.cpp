// Every kind of model. Each of these functions is in the file that has the kind's name.
#include "lesson/keys.hpp"

namespace perceptrace {

KindEntry mp_kind();
KindEntry perceptron_kind();
KindEntry hebb_kind();
KindEntry circuit_kind();
KindEntry network_kind();

const std::vector<KindEntry>& kinds() {
  static const std::vector<KindEntry> all = {mp_kind(), perceptron_kind(), hebb_kind(),
                                             circuit_kind(), network_kind()};
  return all;
}

}  // namespace perceptrace
