from claimbook import Document

document = Document(
    title="Notes <script>console.error(1)</script> on *bounds* & $x$",
    authors="<b>Nobody</b>",
    source="Written for the book's tests",
    assessment="Most of it holds, but `cube` does not.\n\n# Not a heading <img src=x onerror='console.error(1)'>",
)
