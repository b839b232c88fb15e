"""Scoring many tables' results: travellers, rankings and team matches."""
