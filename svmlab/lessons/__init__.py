"""Small pieces of mathematics that only the figures need."""
