# The order of the manual. The front page, the documents and the claims are generated, and come before it.
format: jb-book
root: index
chapters:
  - file: manual/tutorial
  - file: manual/check
  - file: manual/inequalities
  - file: manual/sums
  - file: manual/language
  - file: manual/proofs
  - file: manual/library
  - file: manual/verdicts
  - file: manual/book
  - file: manual/commands
  - file: manual/ci
  - file: manual/benchmarks
  - file: manual/contributing
