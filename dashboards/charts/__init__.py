"""Charts, as Vega-Lite specifications or SVG. They take rows and know nothing of the warehouse."""
