"""Each chart is described once, as data; thin renderers draw it."""
