"""`python -m bot` is the `codebreaker` command."""

from bot.cli import main

raise SystemExit(main())
