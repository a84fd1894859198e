"""Charts and pictures of trees, as SVG or PDF."""
