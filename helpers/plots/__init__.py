"""The course's pictures. Each is a plain function that draws on a Panel; none knows of widgets."""
