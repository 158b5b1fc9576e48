"""The real bot on a simulated Discord, and the page in which a browser plays it."""
