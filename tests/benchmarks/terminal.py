"""A program in a pseudo-terminal, timed from a key press to the bytes that paint its answer."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


class Terminal:
    def __init__(self, command, columns=120, rows=40):
        self.handle, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.started = time.perf_counter()
        environment = os.environ | {"TERM": "xterm-256color"}
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=environment)
        os.close(child)
        self.painted = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.handle)

    def has_painted(self, text):
        return text.encode() in ESCAPES.sub(b"", self.painted)

    def until(self, text, patience=60):
        """Seconds from the last key press, or from the start, until the text is painted."""
        while not self.has_painted(text):
            if time.perf_counter() - self.started > patience or not select.select([self.handle], [], [], patience)[0]:
                raise TimeoutError(f"{text!r} was never painted: {ESCAPES.sub(b'', self.painted).decode()[-3000:]}")
            self.painted += os.read(self.handle, 1 << 16)
        return time.perf_counter() - self.started

    def rest(self, quiet=0.2):
        while select.select([self.handle], [], [], quiet)[0]:
            self.painted += os.read(self.handle, 1 << 16)

    def press(self, keys):
        self.painted, self.started = b"", time.perf_counter()
        os.write(self.handle, keys.encode())
        return self

    def paste(self, text, quiet=0.2):
        self.press(f"\x1b[200~{text}\x1b[201~").rest(quiet)
        return self

    def erase(self):
        self.press("\x15").rest(0.05)
        return self

    def peak_gb(self):
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 2**20
