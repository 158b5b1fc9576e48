"""The use cases that no player asks for: deadlines, outages, the outbox and restores."""
