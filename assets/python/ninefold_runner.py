"""Connects the module `golly` to Ninefold, and runs a script as Golly would.

usage: ninefold_runner.py SCRIPT REQUESTS REPLIES LIFELINE [FOLDER]...

The three pipes are inherited, and given by number. Each FOLDER goes on the import path.
"""

import _thread
import codecs
import os
import signal
import sys
import threading
import time
import traceback
import types

import golly

# How long a script that was stopped has for its `finally` blocks.
GRACE_SECONDS = 1


def inherited(number: str) -> int:
    """Returns the file descriptor of a pipe from Ninefold, which the script's own children do not get."""
    descriptor = int(number)
    if sys.platform == "win32":
        import msvcrt

        descriptor = msvcrt.open_osfhandle(descriptor, os.O_BINARY)
    os.set_inheritable(descriptor, False)
    return descriptor


def interrupt_once(*_: object) -> None:
    """Ctrl+C comes both from the terminal and through Ninefold, and the second would spoil the clean-up."""
    signal.signal(signal.SIGINT, lambda *_: None)
    raise KeyboardInterrupt


def stop_when_closed(lifeline: int) -> None:
    """Nothing is written to the lifeline. It closes when the script is to stop, or when Ninefold has gone."""
    os.read(lifeline, 1)
    _thread.interrupt_main()
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def run(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    script = types.ModuleType("__main__")
    # Golly's scripts start with these two modules imported.
    vars(script).update(__file__=path, golly=golly, sys=sys)
    sys.modules["__main__"] = script
    exec(compile(source.decode("utf-16") if is_utf16 else source, path, "exec"), vars(script))


def print_traceback(error: BaseException) -> None:
    """Prints the traceback without the frames of this file and of `golly`, which are only clutter."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename not in (__file__, golly.__file__)]
    sys.stdout.flush()
    sys.stderr.writelines(report.format())


def main() -> None:
    _, path, requests_number, replies_number, lifeline, *folders = sys.argv
    requests = os.fdopen(inherited(requests_number), "wb")
    replies = os.fdopen(inherited(replies_number), "rb")
    if sys.platform != "win32":
        # A forked worker that kept the pipe open would hide the end of the script from Ninefold.
        os.register_at_fork(after_in_child=requests.raw.close)
    signal.signal(signal.SIGINT, interrupt_once)
    threading.Thread(target=stop_when_closed, args=[inherited(lifeline)], daemon=True).start()
    sys.argv = [path]
    sys.path[:0] = [os.path.dirname(path)]
    sys.path += folders
    golly._connect(requests, replies)
    try:
        try:
            run(path)
        finally:
            golly._link.flush()
    except (KeyboardInterrupt, BrokenPipeError):
        sys.exit(1)
    except Exception as error:
        print_traceback(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
