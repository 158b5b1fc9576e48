"""The Codebreaker bot. Everything in this package is internal."""
