"""A Dask scheduler and its workers, as processes of our own on the loopback address."""

import json
import os
import subprocess
import time
from contextlib import ExitStack

import pytest

from commands import BIN


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.file, self.settings = folder, folder / "scheduler.json", {}

    def dask(self, *arguments, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [BIN / "dask", *arguments, *local, "--scheduler-file", self.file]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | self.settings | environment, **quiet
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process

    def start(self, workers, threads=1, **environment):
        from distributed import Client

        self.scheduler = self.dask("scheduler", "--port", "0")
        wait_for(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        address = json.loads(self.file.read_text())["address"]
        worker = ("worker", "--no-nanny", "--nthreads", str(threads))
        processes = [self.dask(*worker, **environment) for _ in range(workers)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        return address, processes
