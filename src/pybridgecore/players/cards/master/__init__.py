"""Master's cards: likely layouts, solved exactly."""
