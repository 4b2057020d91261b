// The library from C++: owning pointers, and errors as exceptions.
#include <iostream>
#include <memory>
#include <stdexcept>
#include <tacgrid/tacgrid.h>

namespace {

int32_t must(int32_t status) {
    if (status < 0) throw std::runtime_error(tac_status_message(status));
    return status;
}

// Every create function takes its result last.
template <typename Object, typename Create, typename... Arguments>
auto make(void (*destroy)(Object *), Create create, Arguments... arguments) {
    Object *made = nullptr;
    must(create(arguments..., &made));
    return std::unique_ptr<Object, void (*)(Object *)>(made, destroy);
}

} // namespace

int main() try {
    const tac_range sword{1, 1};
    const auto context = make(tac_context_destroy, tac_context_create, nullptr);
    const auto grid = make(tac_grid_destroy, tac_grid_create, 16, 16, TAC_HEX_ODD_Q, nullptr);
    const auto costs = make(tac_costs_destroy, tac_costs_create, grid.get(), nullptr);
    const auto shape = make(tac_shape_destroy, tac_shape_create, grid.get(), &sword, 1U, 0U);
    const auto threats = make(tac_threats_destroy, tac_threats_create, grid.get());

    tac_piece piece{};
    piece.size = sizeof piece;
    piece.at = {8, 8};
    piece.budget = 3;
    piece.costs = costs.get();
    piece.shape = shape.get();
    must(tac_threats_add(context.get(), threats.get(), &piece));
    std::cout << must(tac_set_count(tac_threats_zone(threats.get()))) << " hexes are in danger\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
