// Two hand-overs happen inside Swift's libraries, which the thread sanitizer does not watch, and would look like races:
// a Mutex that was waited for, and a continuation that is resumed before its task has gone to sleep. Preloaded, this
// tells the sanitizer of both, and nothing is suppressed.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

#define LOCK "$s15Synchronization12_MutexHandleV9_lockSlowyys6UInt32VF"
#define UNLOCK "$s15Synchronization12_MutexHandleV11_unlockSlowyyF"
#define SWIFT __attribute__((swiftcall))
#define SELF __attribute__((swift_context))

static SWIFT void (*real_lock)(unsigned, SELF void *);
static SWIFT void (*real_unlock)(SELF void *);
static SWIFT void (*real_free_frame)(void *);
static SWIFT void *(*current_task)(void);

__attribute__((constructor)) static void find_real_ones(void) {
  real_lock = dlsym(RTLD_NEXT, LOCK);
  real_unlock = dlsym(RTLD_NEXT, UNLOCK);
  real_free_frame = dlsym(RTLD_NEXT, "swift_task_dealloc");
  current_task = dlsym(RTLD_NEXT, "swift_task_getCurrent");
}

SWIFT void lock(unsigned thread, SELF void *mutex) __asm__(LOCK);
SWIFT void lock(unsigned thread, SELF void *mutex) {
  real_lock(thread, mutex);
  __tsan_acquire(mutex);
}

SWIFT void unlock(SELF void *mutex) __asm__(UNLOCK);
SWIFT void unlock(SELF void *mutex) {
  __tsan_release(mutex);
  real_unlock(mutex);
}

// Resuming a continuation releases its task, but the runtime acquires only a task that slept. This is the first call
// after each `await`.
SWIFT void swift_task_dealloc(void *frame) {
  void *task = current_task();
  if (task) __tsan_acquire(task);
  real_free_frame(frame);
}
