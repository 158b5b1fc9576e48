"""`python -m bot` is the `codebreaker` command."""

from bot.cli.main import main

raise SystemExit(main())
