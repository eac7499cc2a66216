"""From a request to its reply. No Panel, Tornado or Pebble: `host.py` says what stands in for them.

Start with session.py, then reply.py.
"""
