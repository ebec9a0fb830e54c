"""Computers on a network of the test's own making, which leads nowhere else."""

import socket
import subprocess
import sys

# Runs in a network namespace to keep it alive, and hands out sockets that belong to it.
KEEPER = """
import socket
line = socket.socket(fileno=0)
while line.recv(1):
    with socket.socket() as made:
        socket.send_fds(line, [b"."], [made.fileno()])
"""


class Computer:
    """A network namespace. One made `beside` another can be cabled to it, with no privileges."""

    def __init__(self, beside=None):
        unshare = [*beside.enter, "unshare"] if beside else ["unshare", "--map-root-user"]
        self.line, theirs = socket.socketpair()
        with theirs:
            argv = [*unshare, "--net", sys.executable, "-c", KEEPER]
            self.keeper = subprocess.Popen(argv, stdin=theirs)
        self.socket().close()  # only now is it surely in its own namespace
        target = f"--target={self.keeper.pid}"
        self.enter = ["nsenter", target, "--user", "--net", "--preserve-credentials"]
        self.ip("link set lo up")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.line.close()
        self.keeper.wait()

    def socket(self):
        self.line.send(b".")
        _, [handle], _, _ = socket.recv_fds(self.line, 1, 1)
        return socket.socket(fileno=handle)

    def ip(self, *commands):
        script = "\n".join(commands)
        subprocess.run([*self.enter, "ip", "-batch", "-"], input=script, text=True, check=True)

    def cable(self, other, name):
        """Gives each an interface of that name."""
        self.ip(f"link add name {name} type veth peer name {name} netns {other.keeper.pid}")
        for each in (self, other):
            each.ip(f"link set dev {name} up")
