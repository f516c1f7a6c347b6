from gbviz.cli import main

raise SystemExit(main())
