"""Confinement by the Linux kernel: Landlock for files, and seccomp for everything else."""

import contextlib
import ctypes
import errno
import fcntl
import os
import resource
import signal
import sys
import sysconfig
from pathlib import Path

import landlock
import pyseccomp as seccomp
from landlock import FSAccess

import fairlib
from teaching.grading import package

NOBODY = 65534
EXTRA_MEMORY = 2 * 2**30
LARGEST_FILE = 50 * 2**20
MOST_THREADS = 8192  # the kernel counts all of the user's
PR_SET_PDEATHSIG = 1
CLONE_THREAD = 0x10000

SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/self /proc/cpuinfo /sys/devices/system/cpu
"""

# Whatever is not listed is refused: sockets, new programs, signals to others, chmod, links.
SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise
    futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack setitimer alarm
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 getrandom uname sysinfo
    getpid gettid getppid getuid geteuid getgid getegid
"""


def _python_files() -> list[Path]:
    """Python, its libraries, `fairlib` and the data, but not the folders that hold them."""
    libraries = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
    own = [Path(fairlib.__file__).parent, *package.data_files()]
    return [Path(sys.base_prefix, "lib"), *libraries, *own]


def _stop_being_root(folder: Path) -> None:
    """Unless Python itself is installed where only root can reach it."""
    needed = [path.resolve() for path in [*_python_files(), folder]]
    if all(parent.stat().st_mode & 0o001 for path in needed for parent in path.parents):
        os.chown(folder, NOBODY, NOBODY)
        os.setgroups([])
        os.setresgid(NOBODY, NOBODY, NOBODY)
        os.setresuid(NOBODY, NOBODY, NOBODY)


def _limit_resources() -> None:
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, end this one
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in {
        resource.RLIMIT_AS: in_use + EXTRA_MEMORY,
        resource.RLIMIT_FSIZE: LARGEST_FILE,
        resource.RLIMIT_NPROC: MOST_THREADS,
        resource.RLIMIT_CORE: 0,
    }.items():
        with contextlib.suppress(ValueError):  # it is lower already
            resource.setrlimit(kind, (most, most))


def _die_with_the_grader(channel: int) -> None:
    """The fork server ends when the grader does, provided that no child keeps its pipe open."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    os.closerange(3, channel)
    os.closerange(channel + 1, resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def _restrict_files(folder: Path) -> None:
    ctypes.set_errno(0)  # the library takes any leftover value for a failure
    try:
        rules = landlock.Ruleset()
    except landlock.SyscallError as error:
        if os.getuid() == NOBODY:
            return  # the files' own permissions do the job, as `confine` goes on to check
        raise PermissionError(f"Its kernel has no Landlock ({error.strerror}).") from error
    for path in [*_python_files(), *map(Path, SYSTEM_FILES.split())]:
        if path.is_dir():
            rules.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR)
        elif path.exists():
            rules.allow(path, rules=FSAccess.READ_FILE)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    rules.allow(folder)
    rules.apply()


def _restrict_system_calls() -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        calls.add_rule(seccomp.ALLOW, name, *conditions)

    for name in SYSTEM_CALLS.split():
        with contextlib.suppress(OSError):  # an older libseccomp does not know the newest
            allow(name)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it to read with O_TRUNC.
    for name, flags in {"open": 1, "openat": 2}.items():
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read a limit, and not to set one
    # Threads, but no process that could outlive this one. A filter cannot see clone3's flags.
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    calls.load()


def _can_read(path: Path) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        return False
    return True


def confine(folder: Path, secrets: list[Path], channel: int) -> None:
    """From here on, this process can use its folder, the libraries and its channel, and no more."""
    _limit_resources()
    if os.getuid() == 0:
        _stop_being_root(folder)
    _restrict_files(folder)
    _die_with_the_grader(channel)  # after the change of user, which would cancel it
    _restrict_system_calls()
    for secret in secrets:
        if _can_read(secret):
            raise PermissionError(f"It would be able to read {secret}.")
