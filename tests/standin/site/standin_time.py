"""The part of a test's control of time that runs inside the bot's process.

A skip of the clocks would time out any call that is on its way, and would be lost on a wait that
has not quite begun. So a test first asks the bot to pause, which it does only when it is idle.
"""

import asyncio
import json
import mmap
import os
import socket
import struct
import threading
import time
from datetime import UTC, datetime

import aiohttp
import aiosqlite
import discord

SOON = 0.03
"""A timer that is due within this many seconds counts as work, as the next paced call is."""

thread_jobs = set()
"""The work that the event loop has handed to a thread and not yet had back."""
calls = {}
"""The local port of each call to Discord that is on its way, or None while it is connecting."""


def follow_clocks(path):
    """Add a file's two numbers to the clocks: the seconds skipped, and the system clock's error."""
    clocks = mmap.mmap(os.open(path, os.O_RDONLY), 0, access=mmap.ACCESS_READ)
    real_time, real_monotonic = time.time, time.monotonic
    time.time = lambda: real_time() + sum(struct.unpack_from("dd", clocks))
    time.monotonic = lambda: real_monotonic() + struct.unpack_from("d", clocks)[0]
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


def pause_on_request(descriptor):
    """Have the bot's event loop answer the test that holds the other end of a socket."""
    asyncio.events.new_event_loop = lambda: PausingLoop(socket.socket(fileno=descriptor))
    _watch_database()
    _watch_calls()


class PausingLoop(asyncio.SelectorEventLoop):
    """Each request lists the ports of the calls that the stand-in is leaving to hang."""

    def __init__(self, line):
        super().__init__()
        self._line = line
        self.add_reader(line, self._answer)

    def run_in_executor(self, executor, func, *args):
        job = super().run_in_executor(executor, func, *args)
        thread_jobs.add(job)
        job.add_done_callback(thread_jobs.discard)
        return job

    def _answer(self):
        if not (request := self._line.recv(2**16)):
            self.remove_reader(self._line)
        elif work := self._work(hanging=json.loads(request)):
            self._line.send(work.encode())
        else:
            self._line.send(b"idle")
            self._line.recv(2**16)  # the whole loop stands still until the test lets it go on

    def _work(self, hanging):
        """Name what the bot is busy with, if anything."""
        if thread_jobs or any(thread.name == "backup" for thread in threading.enumerate()):
            return "a thread"
        if any(port not in hanging for port in calls.values()):
            return "a call to Discord"
        soon = self.time() + SOON
        if self._ready or any(t.when() < soon and not t.cancelled() for t in self._scheduled):
            return "a task"
        return ""


def _watch_database():
    real_execute = aiosqlite.Connection._execute

    async def execute(self, *args, **options):
        thread_jobs.add(job := object())
        try:
            return await real_execute(self, *args, **options)
        finally:
            thread_jobs.remove(job)

    aiosqlite.Connection._execute = execute


def _watch_calls():
    real_connect = aiohttp.BaseConnector.connect

    async def connect(self, request, *args, **options):
        calls[call := object()] = None
        try:
            connection = await real_connect(self, request, *args, **options)
        finally:
            del calls[call]
        if "Upgrade" not in request.headers:  # the gateway's connection stays open for good
            calls[call] = connection.transport.get_extra_info("sockname")[1]
            connection.add_callback(lambda: calls.pop(call))
        return connection

    aiohttp.BaseConnector.connect = connect
