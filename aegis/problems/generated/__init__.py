"""An unlimited, seeded source of problems, composed from the templates in `families/`."""
