"""Contract bridge: rules, scoring, bidding, card play and analysis."""
