"""Charts. `spec` describes one as plain values, and `render` draws it as SVG and PNG."""
