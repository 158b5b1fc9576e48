"""Getting messages to Discord: answers to interactions, boards, and what a move leaves owing."""
