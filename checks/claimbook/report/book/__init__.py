"""The book: `plan` makes pages of results, `extension` renders them in Jupyter Book, `publish` copies them out."""
