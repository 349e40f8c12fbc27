"""Help in the site, built from the Markdown in docs/."""
