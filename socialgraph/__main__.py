from socialgraph.cli import main

raise SystemExit(main())
