"""What one seat can work out about the cards that it cannot see."""
