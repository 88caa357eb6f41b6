"""What claim modules write with: numbers, formulas, vectors, matrices and maps that wrap terms."""
