"""The course on a Panel server: its hooks, its WebSocket and its pool of processes."""
