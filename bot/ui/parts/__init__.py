"""What messages are built from: components, pages, and the buttons that start a game."""
