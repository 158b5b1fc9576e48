"""What results add up to: leaderboards, ratings, and a player's progress in each mode."""
