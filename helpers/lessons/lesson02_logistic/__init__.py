"""Lesson 2: the logistic regressor."""
