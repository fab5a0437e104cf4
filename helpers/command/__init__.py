"""The backprop-course command."""
