# Jupyter Book settings. `claimbook book` adds the generated pages and builds the whole.
title: Three documents on transformers, checked
author: ""
copyright: ""
parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]
html:
  use_multitoc_numbering: false
latex:
  use_jupyterbook_latex: false
sphinx:
  config:
    extensions: [myst_parser, jupyter_book, sphinx_external_toc, sphinx_copybutton, sphinx_book_theme, claimbook.report.book.extension]
    myst_heading_anchors: 3
    myst_update_mathjax: false
    smartquotes: false
    numfig: false
    templates_path: [_templates]
    html_math_renderer: mathml
    html_copy_source: false
    html_use_index: false
    html_show_copyright: false
    # A summary is fetched, which browsers refuse on file://.
    html_show_search_summary: false
    html_sidebars:
      "**": [book-title.html, search-button-field.html, book-contents.html]
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      navbar_persistent: []
      footer_content_items: []
      search_bar_text: Search the book
