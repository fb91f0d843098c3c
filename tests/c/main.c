/* The tests that need nothing but standard C and the library. */
#include "harness.h"

int main(void) {
    EQUAL(attune_abi_version(), ATTUNE_ABI_VERSION);
    CHECK(strcmp(attune_last_error(), "") == 0);
    argument_tests();
    handle_tests();
    definition_tests();
    gameplay_tests();
    ai_tests();
    callback_tests();
    hook_tests();
    state_tests();
    network_tests();
    return finish();
}
