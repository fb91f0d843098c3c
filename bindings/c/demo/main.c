/* Five small scenarios with their events printed, and then a battle of 100,000 actors. */
#include "../support.h"
#include "demo.h"

int main(int argc, char** argv) {
    if (argc != 2)
        fail("usage", "demo bindings/c/demo/demo.json");
    play_scenarios(argv[1]);
    play_battle(argv[1]);
    return 0;
}
