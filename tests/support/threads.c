#include "support/threads.h"

#include "support/test.h"

#ifdef __wasi__
bool test_threads_exist(void) {
    return false;
}

void test_threads_run(size_t count, test_thread_fn *work, void *user) {
    (void)count;
    (void)work;
    (void)user;
    fail_with("this platform has no threads");
}
#else

#ifdef _WIN32
#include <windows.h>
typedef HANDLE thread_handle;
#else
#include <pthread.h>
typedef pthread_t thread_handle;
#endif

typedef struct worker {
    thread_handle thread;
    test_thread_fn *work;
    size_t index;
    void *user;
} worker;

#ifdef _WIN32
static DWORD WINAPI enter(void *argument) {
    worker *self = argument;
    self->work(self->index, self->user);
    return 0;
}

static bool start(worker *self) {
    self->thread = CreateThread(NULL, 0, enter, self, 0, NULL);
    return self->thread != NULL;
}

static bool join(worker *self) {
    return WaitForSingleObject(self->thread, INFINITE) == WAIT_OBJECT_0 &&
           CloseHandle(self->thread);
}
#else
static void *enter(void *argument) {
    worker *self = argument;
    self->work(self->index, self->user);
    return NULL;
}

static bool start(worker *self) {
    return pthread_create(&self->thread, NULL, enter, self) == 0;
}

static bool join(worker *self) {
    return pthread_join(self->thread, NULL) == 0;
}
#endif

bool test_threads_exist(void) {
    return true;
}

void test_threads_run(size_t count, test_thread_fn *work, void *user) {
    worker workers[TEST_MAX_THREADS];
    assert_that(count <= TEST_MAX_THREADS, "too many threads");
    for (size_t i = 0; i < count; i++) {
        workers[i] = (worker){.work = work, .index = i, .user = user};
        assert_true(start(&workers[i]));
    }
    for (size_t i = 0; i < count; i++) {
        assert_true(join(&workers[i]));
    }
}
#endif
