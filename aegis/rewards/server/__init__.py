"""The HTTP server behind `aegis serve`."""
