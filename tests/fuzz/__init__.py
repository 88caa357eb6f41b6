"""Generated terms and statements, checked against evaluators that share no code with the kernel.

CLAIMBOOK_FUZZ_CASES sets how many cases each test tries. Case k is the same in every run.
"""

import os

CASES = int(os.environ.get("CLAIMBOOK_FUZZ_CASES", "150"))
