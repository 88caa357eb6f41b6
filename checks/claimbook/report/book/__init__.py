"""The book: `plan` turns results into pages, `extension` renders them inside Jupyter Book, `publish` copies them out."""
