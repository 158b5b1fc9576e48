"""A loopback stand-in for Discord's REST API and gateway, for tests and benchmarks.

It knows only what this bot uses. Unlike SimCord it serves a real process, many actions at once.
"""
