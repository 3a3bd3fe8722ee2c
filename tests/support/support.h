/* What every test includes: cmocka, a scratch folder, captured messages and failing allocations.
 * Tests run from the repository's root, on POSIX and on Windows. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "xmesh.h"

/* cmocka's assertions leave by longjmp without saying so, which misleads the static analyser. */
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Lists a test, giving it an empty scratch folder that is removed afterwards. */
#define CASE(name) cmocka_unit_test_teardown(name, support_clean_up)
#define RUN_CASES(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest cases[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(__FILE__, cases, NULL, NULL);                           \
    }
int support_clean_up(void **state);

/* Frees the block when the test ends, and returns it. Fails the test on NULL. */
void *owned(void *block);
xm_scene *owned_scene(xm_scene *scene);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* The absolute path of a name in the scratch folder. Strings from here on are already owned. */
const char *scratch(const char *name);
/* These write a scratch file, making its folders, and return its path. */
const char *put_bytes(const char *name, const void *bytes, size_t size);
const char *put_text(const char *name, const char *text);
/* A file's bytes with a NUL after them. `size` may be NULL. */
const char *get_bytes(const char *path, size_t *size);
bool exists(const char *path);

/* A report, fresh for each test, and what it has received as "name:line:column: error: text\n". */
xm_report *test_report(void);
const char *test_messages(void);
void forget_messages(void);

/* Loads OBJ or .X from a string, and asserts that the result is a valid scene. Owned. */
xm_scene *load_text(const char *text);

/* The next number of a repeatable sequence. */
uint32_t random_next(uint64_t *seed);
float random_between(uint64_t *seed, float low, float high);

/* Calls `attempt` again and again, failing its first allocation, then its second, and so on until
 * it needs no more. Each time it must succeed anyway or fail with an error, and leak nothing. */
void fail_each_allocation(bool (*attempt)(void *context, xm_report *report), void *context);

typedef struct run_result {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
    size_t out_size;
} run_result;

/* Runs one of our programs in the scratch folder. `input` is a file for stdin, or NULL. */
run_result run_program(const char *program, const char *input, const char *const *arguments);
#define run_xmesh(...) run_program("xmesh", NULL, (const char *const[]){__VA_ARGS__, NULL})

/* The absolute path of one of the programs that were built with this test. */
const char *program_path(const char *program);

#endif
