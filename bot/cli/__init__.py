"""The `codebreaker` command: its options, and a module for each of the larger things it does."""
