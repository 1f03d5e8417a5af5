#include <errno.h>
#include <execinfo.h>
#include <malloc.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/timex.h>
#include <unistd.h>

// Whether a time service keeps the clock: 1, 0, or -1 when the kernel will not say.
static inline int korzo_clock_is_kept(void) {
  struct timex question = {0};
  int state = adjtimex(&question);
  return state < 0 ? -1 : state != TIME_ERROR;
}

// From now on this thread, and any that it starts, gets only what time the others leave.
static inline void korzo_give_way(void) { setpriority(PRIO_PROCESS, syscall(SYS_gettid), 19); }

// What `top -H` and a profiler call this thread. prctl is variadic.
static inline void korzo_name_thread(const char *name) { prctl(PR_SET_NAME, name); }

static inline void korzo_trim_heap(void) { malloc_trim(0); }

// Declared only under _GNU_SOURCE, which a module cannot set.
extern int sync_file_range(int file, off_t start, off_t count, unsigned flags);

// Sends a part of a file to the disk and waits for it. A flush must follow, and will not report a failed write again.
static inline bool korzo_write_out(int file, off_t start, off_t count) {
  return sync_file_range(file, start, count, 1 | 2 | 4) == 0 || errno == ENOSYS || errno == EINVAL || errno == ESPIPE;
}

// In C, since a signal's handler may not allocate or lock, and Swift does both unasked.
struct korzo_crash_state {
  int file;
  struct sigaction earlier[NSIG];
};

// Swift emits a header's functions, but not its variables.
static inline struct korzo_crash_state *korzo_crashes(void) {
  static struct korzo_crash_state state;
  return &state;
}

static inline void korzo_note_crash(int number, siginfo_t *info, void *context) {
  void *frames[48];
  char line[] = {'0' + number / 10, '0' + number % 10, '\n'};
  int file = korzo_crashes()->file;
  if (write(file, line, sizeof line) > 0) backtrace_symbols_fd(frames, backtrace(frames, 48), file);
  // Swift's own handler prints its report and returns.
  struct sigaction *earlier = &korzo_crashes()->earlier[number];
  if (earlier->sa_flags & SA_SIGINFO) earlier->sa_sigaction(number, info, context);
  signal(number, SIG_DFL);
  raise(number);
}

// A crash writes its signal's number and its stack to `file`, and then ends the process.
static inline void korzo_note_crashes(int file) {
  void *frame;
  backtrace(&frame, 1);  // Its first use loads a library.
  korzo_crashes()->file = file;
  struct sigaction action = {.sa_sigaction = korzo_note_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE};
  for (int index = 0; index < 6; index++) sigaction(numbers[index], &action, &korzo_crashes()->earlier[numbers[index]]);
}
