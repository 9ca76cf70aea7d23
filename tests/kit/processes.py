"""Turnpost as real processes, on loopback."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import requests

from tests.kit.commands import foreign_environ
from tests.kit.servers import free_port, wait_for

ROOT = Path(__file__).parents[2]
TURNPOST = (sys.executable, "-m", "workers")
PROCFILE = {
    name: shlex.split(command)
    for name, _, command in (line.partition(":") for line in (ROOT / "Procfile").read_text().splitlines())
}


def production_settings(database_url, redis_url, smtp_url):
    return {
        "DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
        "TURNPOST_SMTP_URL": smtp_url,
        "TURNPOST_SECRET_KEY": "a key for tests, and for nothing else",
    }


class Processes:
    """Each runs in a process group of its own, which is how it is killed. Their output is in `folder`."""

    def __init__(self, folder, **settings):
        port = free_port()
        self.folder, self.url, self.running, self.commands = Path(folder), f"http://127.0.0.1:{port}", {}, {}
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {
            "PORT": str(port),
            "TURNPOST_HOST": "127.0.0.1",
            "TURNPOST_BASE_URL": self.url,
            "TURNPOST_DATA": str(self.folder / "data"),
            "TURNPOST_INBOUND_PORT": str(free_port()),
            "TURNPOST_RATE_LIMITS": "off",
            **settings,
        }

    @property
    def environ(self):
        return {**foreign_environ(), "PYTHONPATH": str(ROOT), **self.settings}

    def run(self, *arguments):
        done = subprocess.run(
            [*TURNPOST, *arguments], env=self.environ, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start(self, name, *command, **settings):
        """With no command, as it was started before."""
        command, settings = self.commands[name] = (command, settings) if command else self.commands[name]
        with open(self.folder / f"{name}.log", "ab") as log:
            self.running[name] = subprocess.Popen(
                command, env=self.environ | settings, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )
        return self.running[name]

    def start_from_procfile(self, name, *options, **settings):
        """`worker.2` is a second worker."""
        _, *arguments = PROCFILE[name.partition(".")[0]]
        return self.start(name, *TURNPOST, *arguments, *options, **settings)

    def start_serve(self, *options):
        return self.start("serve", *TURNPOST, "serve", *options)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def wait_until_up(self, path="/healthz"):
        def up():
            for name, process in self.running.items():
                assert process.poll() is None, f"{name} has stopped:\n{self.log(name)[-3000:]}"
            with suppress(requests.RequestException):
                return requests.get(self.url + path, timeout=5).ok

        wait_for(up, seconds=120, what=path)

    def kill(self, name):
        process = self.running.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in list(self.running):
            self.kill(name)
