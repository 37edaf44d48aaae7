"""A real `rollwright serve` process, and clients for it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest

PATIENCE = 20


class Table:
    def __init__(self, *command, program=("-m", "rollwright"), prefix=(), port=0):
        self._program = (*prefix, sys.executable, *program)
        self._command = command or ("serve",)
        self._open = ExitStack()
        self.start(port)

    def start(self, port=0):
        self.process = subprocess.Popen(
            [*self._program, *self._command, "--port", str(port), "--json"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        line = self.process.stdout.readline()
        assert line, self.process.communicate()[1]
        self.links = json.loads(line)
        self.url = self.links["url"]
        self.port = int(self.url.rpartition(":")[2]) if self.url[-1].isdigit() else None

    def stop(self, how=signal.SIGTERM):
        """Returns all that the process printed after its first line."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(how)
        return "".join(self.process.communicate(timeout=PATIENCE))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.close()
        assert self.stop() == ""

    def link(self, who):
        return self.links["gm"] if who == "gm" else self.links["players"][who]

    def client(self, who=None, token=None):
        token = self.link(who)["token"] if who else token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = Client(base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False)
        return self._open.enter_context(client)


class Client(httpx.Client):
    def read(self, route, **query):
        return _accepted(self.get(f"/api/{route}", params=query))

    def do(self, route, /, **body):
        return _accepted(self.post(f"/api/{route}", json=body))

    def refused(self, status, route, /, **body):
        response = self.post(f"/api/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()["error"]

    @contextmanager
    def events(self, address="/api/events", **headers):
        with self.stream("GET", address, headers=headers) as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            lines = response.iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def _accepted(response):
    assert response.status_code == 200, response.text
    return response.json()


def program(name):
    """Its path. $EVERY_PROGRAM makes a missing one fail the test, and not skip it."""
    if found := shutil.which(name):
        return found
    return (pytest.fail if os.getenv("EVERY_PROGRAM") else pytest.skip)(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def background(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
