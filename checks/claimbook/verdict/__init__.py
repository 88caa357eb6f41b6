"""From evidence to verdicts. `judge` and `ledger` are trusted; the rest gathers evidence for them."""
