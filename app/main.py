"""The only file that runs for each student. Everything it calls is built once and shared."""

from bokeh.io import curdoc

from app.server.channel import open_page

open_page(curdoc())
