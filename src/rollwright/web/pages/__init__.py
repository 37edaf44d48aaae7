"""Pieces of HTML for the browser. The worker process draws some, so none imports Litestar."""
