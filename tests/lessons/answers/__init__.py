"""Answers as learners type them, a file a lesson, and what `check` must name in each.

A row is (what to expect, the answer). A function's answer is its body, with " ; " between lines.
To expect is "right", "tip", "unknown" (wrong, with no mistake named), or the mistakes' names in
sorted order, joined by " & ".
"""
