/* Runs one command in the sandbox, and ends all of its processes when it, or aegis, ends.
 *
 *   confine PARENT_PID tool|program CPU_S WALL_S MEMORY_B FILE_B STACK_B [-r PATH | -w PATH]... -- COMMAND...
 *
 * A limit of 0 is no limit. Landlock confines files, seccomp system calls; neither needs root or namespaces.
 * The exit status is the command's (128 + N for signal N), TIMED_OUT, or NOT_CONFINED if it never started.
 * The kernel's newer constants are spelt out here because the toolchain's headers are as old as its libc. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMED_OUT = 124, NOT_CONFINED = 125 };
enum { GETRANDOM = 318, STATX = 332, RSEQ = 334, PIDFD_SEND_SIGNAL = 424, IO_URING_SETUP = 425, PIDFD_OPEN = 434,
       PIDFD_GETFD = 438, FACCESSAT2 = 439, LANDLOCK_CREATE = 444, LANDLOCK_ADD = 445, LANDLOCK_RESTRICT = 446 };
enum { FS_EXECUTE = 1, FS_WRITE_FILE = 2, FS_READ_FILE = 4, FS_READ_DIR = 8, FS_TRUNCATE = 1 << 14 };
enum { ALLOW = 0x7fff0000, REFUSE = 0x00050000 | EPERM };

/* A program is untrusted code: it computes, reads and writes, and nothing else. */
static const int PROGRAM_MAY[] = {
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_open, SYS_openat, SYS_close, SYS_lseek, SYS_dup,
    SYS_dup2, SYS_fcntl, SYS_ioctl, SYS_poll, SYS_stat, SYS_lstat, SYS_fstat, SYS_newfstatat, STATX, SYS_access,
    SYS_faccessat, FACCESSAT2, SYS_readlink, SYS_getcwd, SYS_getdents64, SYS_mmap, SYS_munmap, SYS_mremap,
    SYS_mprotect, SYS_madvise, SYS_brk, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack,
    SYS_setitimer, SYS_futex, GETRANDOM, SYS_clock_gettime, SYS_getrlimit, SYS_getrusage, SYS_getpid, SYS_gettid,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_sched_getaffinity, SYS_arch_prctl, SYS_set_tid_address,
    SYS_set_robust_list, RSEQ, SYS_execve, SYS_exit, SYS_exit_group, -1};

/* A tool is a trusted compiler on untrusted input: it may start processes, but none can leave their group. */
static const int TOOL_MAY_NOT[] = {
    SYS_socket, SYS_setsid, SYS_setpgid, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, PIDFD_GETFD,
    PIDFD_SEND_SIGNAL, IO_URING_SETUP, SYS_unshare, SYS_keyctl, SYS_add_key, SYS_request_key, -1};

static int failure_pipe = -1;

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  if (failure_pipe >= 0) (void)!write(failure_pipe, "!", 1);
  _exit(NOT_CONFINED);
}

static void limit(int resource, const char *text, rlim_t grace) {
  rlim_t value = strtoull(text, NULL, 10);
  struct rlimit now;
  getrlimit(resource, &now);
  struct rlimit wanted = {value, value + grace};
  if (value && wanted.rlim_max <= now.rlim_max) require(!setrlimit(resource, &wanted), "setrlimit");
}

static char **confine_files(char **args) {
  long abi = syscall(LANDLOCK_CREATE, NULL, 0, 1);
  require(abi > 0, "Landlock");
  uint64_t every = (1 << (abi >= 3 ? 15 : abi == 2 ? 14 : 13)) - 1;
  /* From ABI 6, signals and abstract sockets reach only processes inside the sandbox. */
  struct { uint64_t files, network, scoped; } handled = {every, 0, abi >= 6 ? 3 : 0};
  int rules = syscall(LANDLOCK_CREATE, &handled, sizeof handled, 0);
  require(rules >= 0, "Landlock");
  for (; strcmp(*args, "--"); args += 2) {
    struct __attribute__((packed)) { uint64_t access; int32_t fd; } rule = {
        args[0][1] == 'w' ? every : FS_EXECUTE | FS_READ_FILE | FS_READ_DIR, open(args[1], O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.fd < 0 || fstat(rule.fd, &status)) continue;
    if (!S_ISDIR(status.st_mode)) rule.access &= FS_EXECUTE | FS_WRITE_FILE | FS_READ_FILE | FS_TRUNCATE;
    require(!syscall(LANDLOCK_ADD, rules, 1, &rule, 0), args[1]);
  }
  require(!syscall(LANDLOCK_RESTRICT, rules, 0), "Landlock");
  return args + 1;
}

static void confine_calls(int is_tool) {
  struct sock_filter filter[256] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 4), /* Only x86-64's own calls: not i386's, nor x32's. */
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 0, 2),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 0x40000000, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, REFUSE),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_prlimit64, 0, 4), /* Only a process's own limits. */
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 16),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, ALLOW),
      BPF_STMT(BPF_RET | BPF_K, REFUSE)};
  unsigned short size = 10;
  for (const int *call = is_tool ? TOOL_MAY_NOT : PROGRAM_MAY; *call >= 0; call++) {
    filter[size++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, *call, 0, 1);
    filter[size++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, is_tool ? REFUSE : ALLOW);
  }
  filter[size++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, is_tool ? ALLOW : REFUSE);
  require(!prctl(PR_SET_SECCOMP, 2, &(struct sock_fprog){size, filter}), "seccomp");
}

static void become_command(char **argv) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  require(!setpgid(0, 0) && !prctl(PR_SET_PDEATHSIG, SIGKILL), "process group");
  limit(RLIMIT_CPU, argv[3], 1);
  limit(RLIMIT_DATA, argv[5], 0);
  limit(RLIMIT_FSIZE, argv[6], 0);
  limit(RLIMIT_STACK, argv[7], 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  struct __user_cap_header_struct version = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct no_capabilities[2] = {{0}};
  require(!prctl(38 /* PR_SET_NO_NEW_PRIVS */, 1, 0, 0, 0), "no_new_privs");
  require(!syscall(SYS_capset, &version, no_capabilities), "capset");
  char **command = confine_files(argv + 8);
  confine_calls(!strcmp(argv[2], "tool"));
  execv(command[0], command);
  require(0, command[0]);
}

int main(int argc, char **argv) {
  require(argc > 9, "usage");
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  /* A signal to the process group of aegis must leave this process to clean up. A new session would do that too,
   * but the scheduler would then ignore `nice`. */
  setpgid(0, 0);
  int parent = syscall(PIDFD_OPEN, atoi(argv[1]), 0), started[2];
  require(parent >= 0 && getppid() == atoi(argv[1]), "pidfd_open");
  require(!prctl(36 /* PR_SET_CHILD_SUBREAPER */, 1) && !pipe2(started, O_CLOEXEC), "supervisor");
  pid_t child = fork();
  require(child >= 0, "fork");
  if (child == 0) {
    failure_pipe = started[1];
    become_command(argv);
  }
  close(started[1]);
  char byte;
  int never_started = read(started[0], &byte, 1) != 0, wall = atoi(argv[4]), status;
  close(STDIN_FILENO), close(STDOUT_FILENO); /* So that pipes close when the command closes them. */
  struct pollfd ends[] = {{syscall(PIDFD_OPEN, child, 0), POLLIN}, {parent, POLLIN}, {signalfd(-1, &signals, 0), POLLIN}};
  int timed_out = poll(ends, 3, wall ? wall * 1000 : -1) == 0;
  kill(-child, SIGKILL);
  waitpid(child, &status, 0);
  while (wait(NULL) > 0) {}
  if (never_started) return NOT_CONFINED;
  if (timed_out) return TIMED_OUT;
  if (WIFSIGNALED(status)) return 128 + WTERMSIG(status);
  return WEXITSTATUS(status) >= TIMED_OUT ? 1 : WEXITSTATUS(status); /* The command cannot forge the above. */
}
