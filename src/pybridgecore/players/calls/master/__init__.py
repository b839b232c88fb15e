"""Master's calls: those that it may make, tried on hands that fit the auction."""
