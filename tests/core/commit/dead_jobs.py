import os
import signal
import traceback


def run_and_die(action):
    """Runs `action` in a forked process, which is then killed with no chance to tidy up."""
    pid = os.fork()
    if pid == 0:
        try:
            action()
            os.kill(os.getpid(), signal.SIGKILL)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
