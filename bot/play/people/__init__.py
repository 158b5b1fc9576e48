"""The use cases about people and servers: settings, bans, privacy, names and standings."""
