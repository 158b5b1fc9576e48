"""Every message that is not a board, and the forms."""
