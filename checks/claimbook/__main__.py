from claimbook.cli import main

raise SystemExit(main())
