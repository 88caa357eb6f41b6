"""The one rewriter for the elementary functions. A family of methods chooses its rules, and proves their guards."""
