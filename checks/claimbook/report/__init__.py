"""Results as text, JSON, JUnit and a book. Reports read `claimbook.results` and run nothing."""
