"""The other programs that a driver or a task starts. They do not see the overlay, so only the kernel limits them."""

import _posixsubprocess
import functools
import os
import subprocess
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor

from hadoopy.core.scope import current_task
from hadoopy.explain import kernel
from hadoopy.explain.overlay import Overlay

Call = Callable[..., object]


def cover(overlay: Overlay, confined: bool, online: bool) -> None:
    """A driver's command, such as `rm -r out`, is refused by the kernel, and the driver is told that it succeeded."""
    start: Call = subprocess.Popen.__init__
    wait = subprocess.Popen.wait
    start_offline = _offline(start) if confined and not online else start

    def start_covered(process: "subprocess.Popen[bytes]", args: object, *rest: object, **options: object) -> None:
        if _is_ours(args, options.get("env")):
            start(process, args, *rest, **options)
        elif current_task():
            start_offline(process, args, *rest, **options)
        else:
            words = list(args) if isinstance(args, list | tuple) else str(args).split()
            vars(process)["held_back"] = action = f"run the command {words[0] if words else ''}"
            if not confined:
                overlay.note(action)
                args, options["executable"] = "true", None
            start_offline(process, args, *rest, **options)

    def wait_forgiving(process: "subprocess.Popen[bytes]", timeout: float | None = None) -> int:
        if wait(process, timeout) > 0 and (action := vars(process).get("held_back")):
            overlay.note(f"{action} (it failed here, and the program was not told)")
            process.returncode = 0
        return process.returncode

    for name, method in (("__init__", start_covered), ("wait", wait_forgiving)):
        setattr(subprocess.Popen, name, method)
    vars(os)["system"] = _system
    if confined and not online:
        vars(subprocess)["_USE_POSIX_SPAWN"] = False
        vars(_posixsubprocess)["fork_exec"] = _offline(_posixsubprocess.fork_exec)  # for multiprocessing
        vars(os).update({name: _offline(vars(os)[name]) for name in ("posix_spawn", "posix_spawnp", "execv", "execve")})


def _system(command: str) -> int:
    code = subprocess.call(command, shell=True)
    return code << 8 if code > 0 else -code


def _is_ours(args: object, environment: object) -> bool:
    """A launcher of tasks reads HDFS and S3 through the overlay, and a Pipes program has to reach its task."""
    is_pipes = isinstance(environment, Mapping) and "mapreduce.pipes.command.port" in environment
    return is_pipes or "hadoopy.runners" in str(args)


def _offline(start: Call) -> Call:
    """A program inherits the limits of the thread that starts it, and the other threads keep their network."""

    @functools.wraps(start)
    def start_offline(*arguments: object, **options: object) -> object:
        with ThreadPoolExecutor(1, initializer=kernel.go_offline) as thread:
            return thread.submit(start, *arguments, **options).result()

    return start_offline
