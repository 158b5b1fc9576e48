"""Languages, names and the small pieces of wording that many messages share."""
