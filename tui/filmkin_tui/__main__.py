from filmkin_tui.cli import main

main()
