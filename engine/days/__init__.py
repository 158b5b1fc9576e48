"""A server's calendar, and the time zones and places that it can be set by."""
