/* What Lean cannot do for itself: limit what it uses, and run an action in a confined fork.
 * The kernel's newer constants are spelt out here because the toolchain's headers are as old as its libc. */
#define _GNU_SOURCE
#include <errno.h>
#include <lean/lean.h>
#include <linux/filter.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* As `Ending` in protocol.py. The limits are also the exit status of a process that passes them. */
enum { FINISHED = 0, HEARTBEATS = 101, CPU_TIME, MEMORY, WALL_TIME, OUTPUT, CRASHED, LOST };
enum { TICK_MS = 20, MAX_IDLE_SECONDS = 30, MAX_OUTPUT = 64 << 20, GETRANDOM = 318, RSEQ = 334 };
enum { ALLOW = 0x7fff0000, REFUSE = 0x00050000 | ENOSYS };

uint64_t heartbeats(void) __asm__("_ZN4lean18get_num_heartbeatsEv");

static volatile struct { uint64_t last_heartbeat; long ticks_left, most_kb; } limit;

uint64_t aegis_peak_kb(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

static void tick(int signal) {
  if (heartbeats() > limit.last_heartbeat) _exit(HEARTBEATS);
  if (--limit.ticks_left < 0) _exit(CPU_TIME);
  if (aegis_peak_kb() > limit.most_kb) _exit(MEMORY);
}

static void keep_ticking(void) {
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, TICK_MS * 1000}, {0, TICK_MS * 1000}}, NULL);
}

/* Ends the process if `action` passes a limit. The closing check makes heartbeats decide, wherever ticks fall. */
lean_obj_res aegis_limited(uint64_t beats, uint32_t cpu_seconds, uint64_t memory_kb, lean_obj_arg action) {
  limit.last_heartbeat = heartbeats() + beats;
  limit.ticks_left = cpu_seconds * 1000L / TICK_MS;
  limit.most_kb = aegis_peak_kb() + memory_kb;
  lean_object *result = lean_apply_1(action, lean_box(0));
  if (heartbeats() > limit.last_heartbeat) _exit(HEARTBEATS);
  limit.last_heartbeat = UINT64_MAX, limit.ticks_left = limit.most_kb = INT64_MAX;
  return result;
}

lean_obj_res aegis_start_clock(void) {
  /* Lean's own handler allocates, so it hangs if the stack overflows inside the allocator. */
  signal(SIGSEGV, SIG_DFL), signal(SIGBUS, SIG_DFL);
  limit.last_heartbeat = UINT64_MAX, limit.ticks_left = limit.most_kb = INT64_MAX;
  keep_ticking();
  return lean_io_result_mk_ok(lean_box(0));
}

/* A fork computes and writes to its pipe. It opens nothing, signals no one, and starts only threads.
 * The sandbox around the worker has already refused the calls of other architectures. */
static const int MAY[] = {
    SYS_write, SYS_futex, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_brk, SYS_getrusage,
    SYS_rt_sigreturn, SYS_rt_sigprocmask, SYS_sigaltstack, SYS_set_robust_list, RSEQ, GETRANDOM, SYS_clock_gettime,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_exit, SYS_exit_group, -1};

static int confine(uint32_t cpu_seconds) {
  struct sock_filter filter[128] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 16),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, ALLOW),
      BPF_STMT(BPF_RET | BPF_K, REFUSE)};
  unsigned short size = 6;
  for (const int *call = MAY; *call >= 0; call++) {
    filter[size++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, *call, 0, 1);
    filter[size++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, ALLOW);
  }
  filter[size++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, REFUSE);
  return !setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds}) &&
         !prctl(PR_SET_SECCOMP, 2, &(struct sock_fprog){size, filter});
}

static int to_parent = -1;

lean_obj_res aegis_send(b_lean_obj_arg bytes) {
  for (size_t sent = 0, size = lean_sarray_size(bytes); sent < size;) {
    ssize_t written = write(to_parent, lean_sarray_cptr(bytes) + sent, size - sent);
    if (written < 0) _exit(CRASHED);
    sent += written;
  }
  return lean_io_result_mk_ok(lean_box(0));
}

static void become_child(int channel[2], uint32_t cpu_seconds, lean_obj_arg action) {
  to_parent = channel[1];
  close(channel[0]), close(STDIN_FILENO), close(STDOUT_FILENO), close(STDERR_FILENO);
  keep_ticking();
  if (!confine(cpu_seconds) || write(to_parent, "!", 1) != 1) _exit(CRASHED);
  _exit(lean_io_result_is_ok(lean_apply_1(action, lean_box(0))) ? FINISHED : CRASHED);
}

/* Time that the machine spends asleep does not count. */
static time_t seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec;
}

/* Reads until the child ends or passes a limit that only its parent can see. */
static int collect(pid_t child, int from, time_t deadline, lean_object **output) {
  clockid_t clock;
  if (clock_getcpuclockid(child, &clock)) return LOST;
  struct timespec now, before = {0};
  for (int idle_seconds = 0;;) {
    size_t size = lean_sarray_size(*output);
    if (size > MAX_OUTPUT) return OUTPUT;
    if (size == lean_sarray_capacity(*output)) {
      lean_object *larger = lean_alloc_sarray(1, size, 4 * size);
      memcpy(lean_sarray_cptr(larger), lean_sarray_cptr(*output), size);
      lean_dec(*output);
      *output = larger;
    }
    if (idle_seconds > MAX_IDLE_SECONDS || seconds() > deadline) return WALL_TIME;
    if (poll(&(struct pollfd){from, POLLIN}, 1, 1000) <= 0) {
      clock_gettime(clock, &now);
      idle_seconds = memcmp(&now, &before, sizeof now) ? 0 : idle_seconds + 1;
      before = now;
      continue;
    }
    ssize_t got = read(from, lean_sarray_cptr(*output) + size, lean_sarray_capacity(*output) - size);
    if (got <= 0) return got ? LOST : FINISHED;
    lean_sarray_set_size(*output, size + got);
  }
}

static int is_crash(int signal) {
  return signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGTRAP;
}

/* Returns one byte that says how the fork ended, then what it sent. LOST is our fault, never the action's:
 * the fork was not confined, or something outside killed it. */
lean_obj_res aegis_fork(uint32_t cpu_seconds, uint32_t wall_seconds, lean_obj_arg action) {
  lean_object *output = lean_alloc_sarray(1, 0, 1 << 16);
  int channel[2], ending = LOST, status;
  if (!pipe(channel)) {
    lean_finalize_task_manager(); /* Threads do not survive a fork, so none may be at work. */
    pid_t child = fork();
    lean_init_task_manager_using(1);
    if (child == 0) become_child(channel, cpu_seconds, action);
    close(channel[1]);
    if (child > 0) {
      struct rusage used;
      ending = collect(child, channel[0], seconds() + wall_seconds, &output);
      if (ending != FINISHED) kill(child, SIGKILL);
      wait4(child, &status, 0, &used);
      int code = WIFEXITED(status) ? WEXITSTATUS(status) : CRASHED;
      if (ending == FINISHED && WIFSIGNALED(status) && !is_crash(WTERMSIG(status)))
        ending = used.ru_utime.tv_sec + used.ru_stime.tv_sec + 2 >= cpu_seconds ? CPU_TIME : LOST;
      else if (ending == FINISHED && code != FINISHED)
        ending = code >= HEARTBEATS && code <= MEMORY ? code : CRASHED;
    }
    close(channel[0]);
  }
  if (lean_sarray_size(output) == 0) ending = LOST, lean_sarray_set_size(output, 1);
  lean_sarray_cptr(output)[0] = ending;
  lean_dec(action);
  return lean_io_result_mk_ok(output);
}
