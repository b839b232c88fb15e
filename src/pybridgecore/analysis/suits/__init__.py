"""One suit on its own: the best chance of each number of tricks, and the line for it."""
