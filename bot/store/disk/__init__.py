"""The database as files on a disk: opening, upgrading, backing up and restoring it."""
