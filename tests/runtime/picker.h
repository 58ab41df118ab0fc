/* The picker's tests are one program. */
#ifndef TEST_RUNTIME_PICKER_H
#define TEST_RUNTIME_PICKER_H

void random_use_agrees_with_a_model(void **state);

#endif
