"""Scores that are fitted, and scores judged over folds or several classes."""
